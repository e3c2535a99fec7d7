#include "players/stdio/uci_loop.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <amazons/notation.hpp>
#include <deque>

#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "core/protocol/position_line.hpp"
#include "os/clock.hpp"

namespace amazons::host {

namespace {

constexpr std::int64_t kMovetimeOfBareGo = 1000;
constexpr Milliseconds kTimeToAnswerAfterQuit{1000};

struct SearchAbandoned {};

// Searches on the thread that reads, and polls for `stop`: handing each move to another thread
// would double its cost.
class UciLoop : private SearchMonitor {
 public:
  UciLoop(Player& player, InputLines& input, const PlayerLimits& own)
      : player_(player), input_(input), own_(own) {}

  void run() {
    while (!quit_at_) {
      if (!postponed_.empty()) {
        const std::string line = std::move(postponed_.front());
        postponed_.pop_front();
        obey(line);
      } else if (const auto line = input_.next()) {
        obey(*line);
      } else {
        return;
      }
    }
  }

 private:
  void obey(std::string_view line) {
    if (line.size() > kMaxLineLength) {
      reject_position("a line is over the limit of 1 MiB.");
      return;
    }
    const std::string_view word = take_word(line);
    if (word == "position") set_position(line);
    if (word == "go") go(line);
    if (word == "uci") write_output(format_identity(player_.identity()));
    if (word == "isready") write_output("readyok\n");
    if (word == "setoption") set_option(parse_setoption(line));
    if (word == "ucinewgame") new_game();
    if (word == "quit") quit_at_ = Clock::now();
  }

  void set_position(std::string_view arguments) {
    try {
      position_.read(arguments);
      rejection_.reset();
    } catch (const InputError& error) {
      reject_position(error.what());
    }
  }

  void reject_position(const std::string& cause) {
    rejection_ = Forfeit(Reason::protocol, "position rejected: " + cause);
    report({.text = rejection_->what()});
  }

  void set_option(const OptionValue& option) {
    try {
      player_.set_option(checked_option(player_.identity().options, option));
    } catch (const InputError& error) {
      report({.text = std::string("option ignored: ") + error.what()});
    } catch (const Forfeit& forfeit) {
      write_output(format_info_error(forfeit));
    }
  }

  void new_game() {
    try {
      player_.new_game();
    } catch (const Forfeit& forfeit) {
      write_output(format_info_error(forfeit));
    }
  }

  void go(std::string_view arguments) {
    SearchLimits limits = parse_go(arguments);
    if (own_.movetime) limits.movetime = own_.movetime->count();
    if (own_.nodes) limits.nodes = own_.nodes;
    if (own_.depth) limits.depth = own_.depth;
    const auto& clock = limits.clock[position_.game().position().to_move()];
    if (!limits.movetime && !clock && !limits.nodes && !limits.depth && !limits.infinite) {
      limits.movetime = kMovetimeOfBareGo;
    }
    stopping_ = false;
    is_endless_ = limits.infinite;
    try {
      const std::string answer = search(limits, arguments);
      while (limits.infinite && !stopping_ && !next_go_waits()) listen(Milliseconds(100));
      write_output(answer);
    } catch (const Forfeit& forfeit) {
      write_output(format_info_error(forfeit) + "bestmove none\n");
    } catch (const SearchAbandoned&) {  // NOLINT(bugprone-empty-catch): it has been told to quit.
    }
  }

  std::vector<Move> search_moves(std::string_view arguments) const try {
    return parse_search_moves(arguments, position_.game().position());
  } catch (const InputError& error) {
    throw Forfeit(Reason::protocol, error.what());
  }

  std::string search(const SearchLimits& limits, std::string_view arguments) {
    if (rejection_) throw Forfeit(*rejection_);
    const MoveRequest request{
        .game = position_.game(), .search = limits, .search_moves = search_moves(arguments)};
    if (!position_.game().position().has_move()) return "bestmove none\n";
    const MoveReply reply = player_.ask(request, *this);
    if (reply.forfeit) throw Forfeit(*reply.forfeit);
    if (reply.answer.kept_running) write_output(std::string(kKeptRunningLine) + '\n');
    const auto& move = reply.answer.move;
    if (move && !request.search_moves.empty() &&
        std::ranges::count(request.search_moves, *move) == 0) {
      throw Forfeit(Reason::protocol,
                    fmt::format("this player does not obey searchmoves: it chose {}. Leave "
                                "searchmoves out, or ask otrera.",
                                to_string(*move)));
    }
    return move ? "bestmove " + to_string(*move) + '\n' : "bestmove resign\n";
  }

  bool should_stop() override {
    listen(Milliseconds(0));
    if ((quit_at_ || input_.ended()) && output_closed()) throw SearchAbandoned{};
    if (quit_at_ && Clock::now() > *quit_at_ + kTimeToAnswerAfterQuit) throw SearchAbandoned{};
    return stopping_;
  }

  void report(const Info& info) override { write_output(format_info(info)); }

  // Whatever follows a waiting `go` is about that search, not this one.
  bool next_go_waits() const {
    if (postponed_.empty()) return false;
    std::string_view last = postponed_.back();
    return take_word(last) == "go";
  }

  // Reads what has come in during a search.
  void listen(Milliseconds timeout) {
    while (!quit_at_ && !next_go_waits()) {
      const auto line = input_.next_within(timeout);
      // A script's input ends before its search does, and the script still wants the whole answer.
      if (!line && !(input_.ended() && is_endless_)) return;
      std::string_view rest = line.value_or("quit");
      const std::string_view word = take_word(rest);
      if (word == "quit") quit_at_ = Clock::now();
      if (word == "quit" || word == "stop") {
        stopping_ = true;
        return;
      }
      if (word == "isready" && postponed_.empty()) {
        write_output("readyok\n");
      } else {
        postponed_.emplace_back(line.value_or(""));
      }
    }
  }

  Player& player_;
  InputLines& input_;
  PlayerLimits own_;
  PositionReader position_;
  std::optional<Forfeit> rejection_;  // It fails each `go` until a good position comes.
  std::deque<std::string> postponed_;
  bool stopping_ = false;
  bool is_endless_ = false;
  std::optional<Instant> quit_at_;
};

}  // namespace

void uci_loop(const std::function<std::unique_ptr<Player>()>& start, InputLines& input,
              const PlayerLimits& own) {
  std::unique_ptr<Player> player;
  try {
    player = start();
  } catch (const Forfeit& forfeit) {
    write_output(format_info_error(forfeit));
    throw InputError(forfeit.failure());
  }
  uci_loop(*player, input, own);
}

void uci_loop(Player& player, InputLines& input, const PlayerLimits& own) {
  UciLoop(player, input, own).run();
}

}  // namespace amazons::host
