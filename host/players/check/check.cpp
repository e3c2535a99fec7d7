#include "players/check/check.hpp"

#include <fmt/format.h>

#include <amazons/notation.hpp>

#include "core/base/text.hpp"
#include "players/check/likely_kind.hpp"
#include "players/check/trial.hpp"
#include "players/stdio/launch_player.hpp"

namespace amazons::host {

namespace {

constexpr Milliseconds kMovetime{100};
constexpr Milliseconds kLongestGame{8000};
constexpr Milliseconds kTimeoutForExtras{2000};

constexpr std::string_view kMiddleGame = "6q3/2*7/4*1q3/q2Q2*3/5*4/2*3q3/Q5*2Q/3*6/10/6Q3 b";
constexpr std::string_view kOddBoard = "q26q/28/13*14/28/Q13Q12Q w";

class StopAtOnce : public SearchMonitor {
  bool should_stop() override { return true; }
};

struct NodeCounter : SearchMonitor {
  void report(const Info& info) override { nodes = std::max(nodes, info.nodes); }
  std::int64_t nodes = 0;
};

class Checker {
 public:
  Checker(const BuiltBot& built, const std::function<void(const Finding&)>& on_finding)
      : built_(built),
        kind_(*built.spec.kind),
        on_finding_(on_finding),
        limits_(limits_for(built.spec)) {
    // A foreign bot knows no clock, so it is held to one only if the user gives one.
    if (!limits_.movetime && !limits_.tc && !kind_.is_foreign) limits_.movetime = kMovetime;
    if (!limits_.timeout) limits_.timeout = kind_.check.timeout;
  }

  bool run(const std::optional<Game>& wanted) {
    if (!start()) return false;
    if (wanted && !identity().can_play(wanted->start()))
      return say(Severity::fault, fmt::format("it plays only {}, and that is not the board.",
                                              excerpt(identity().describe_boards(), 200)));
    const auto board = board_for_trial(identity(), wanted);
    if (!board) return say(Severity::fault, "its 'id boards' names none of 10x10, 8x8 and 6x6.");
    board_ = *board;
    if (!try_game(Side::white) || !try_game(Side::black)) return false;
    if (!kind_.check.opening.empty() && board_.position() == named_start(kind_.board) &&
        !try_opening())
      return false;
    if (identity().boards.empty() && identity().usual_board.empty() &&
        board_.start() == standard_start() && !try_fen())
      return false;
    if (const Position odd = parse_fen(kOddBoard); identity().can_play(odd)) {
      try_extra("plays on a board of another size", {Game(odd), Side::white, limits_},
                "Read the size from the FEN, or declare the boards that it plays: id boards 10x10");
    }
    if (!kind_.is_foreign) try_optional_commands();
    return true;
  }

  const Identity& identity() const { return player_->identity(); }

 private:
  bool say(Severity severity, const std::string& text) const {
    on_finding_({severity, text});
    return severity != Severity::fault;
  }

  bool name_likely_kind() const {
    const PlayerKind* const kind = likely_kind(built_);
    if (kind == nullptr) return false;
    say(Severity::fault,
        fmt::format("it does not play as the kind {0}, but seems to be one of the {1}. Name it as "
                    "\"{2}:COMMAND\", or write kind = \"{2}\" in its bot.toml.",
                    kind_.name, kind->description, kind->name));
    return true;
  }

  bool start() {
    try {
      player_ = make_stdio_player(built_);
      connect_player(*player_, built_.spec);
      player_->new_game();
    } catch (const Forfeit& forfeit) {
      if (name_likely_kind()) return false;
      std::string fault = fmt::format("it does not start: {}", forfeit.what());
      if (kind_.adapt == nullptr) {
        fault += fmt::format(
            "\nAn engine answers 'uci' with 'uciok' and 'isready' with 'readyok'. If it is not "
            "one, write {}.",
            ways_to_name("COMMAND", [](const PlayerKind& kind) {
              return kind.is_foreign && kind.is_a_command();
            }));
      }
      return say(Severity::fault, fault);
    }
    if (kind_.adapt != nullptr) return say(Severity::ok, "starts");
    say(Severity::ok, "answers 'uci' and 'isready'");
    if (player_->identity().name.empty())
      say(Severity::note, "sends no 'id name NAME' before 'uciok'");
    return true;
  }

  bool try_game(Side side) {
    const TrialResult result =
        play_trial(*player_, built_.spec, {board_, side, limits_, SIZE_MAX, kLongestGame});
    if (result.fault) {
      if (kind_.is_foreign && !kind_.check.greets && side == Side::white && result.moves == 0 &&
          name_likely_kind())
        return false;
      return say(Severity::fault, fmt::format("as {}, {}{}", to_string(side), result.fault->what(),
                                              advice_on_time(*result.fault)));
    }
    if (result.resigned && result.moves == 0) {
      return say(Severity::note, fmt::format("resigns at once as {}", to_string(side)));
    }
    say(Severity::ok, fmt::format("plays {}: {}, the slowest in {} ms", to_string(side),
                                  count_of(result.moves, "legal move"), whole_ms(result.slowest)));
    if (kind_.is_foreign && !limits_.limits_search() &&
        result.slowest > limits_.margin.value_or(kDefaultMargin) && side == Side::white) {
      say(Severity::note, "at that pace it needs a match with no --movetime, or with a long one");
    }
    return true;
  }

  std::string advice_on_time(const Forfeit& fault) const {
    if (fault.reason() != Reason::time) return "";
    return fmt::format("\n{}", kind_.check.advice_if_late);
  }

  bool try_opening() {
    Game opening = board_;
    for (std::string_view moves = kind_.check.opening; !moves.empty();) {
      opening.play_checked(take_word(moves));
    }
    for (const Side side : kSides) {
      const TrialResult result = play_trial(*player_, built_.spec, {opening, side, limits_, 2});
      if (!result.fault) continue;
      return say(
          Severity::fault,
          fmt::format("it cannot join a game after an opening. As {}, {}\nPlay it with --openings "
                      "none, or {}",
                      to_string(side), result.fault->what(), kind_.check.advice_on_opening));
    }
    return say(Severity::ok, "joins a game after an opening");
  }

  bool try_fen() {
    const TrialResult result =
        play_trial(*player_, built_.spec, {Game(parse_fen(kMiddleGame)), Side::black, limits_, 3});
    if (!result.fault) return say(Severity::ok, "plays from a position given as a FEN");
    return say(Severity::fault,
               fmt::format("after 'position fen {}', {}\nRead the FEN and its side to move, or "
                           "declare that it needs the standard start: id boards 10x10",
                           kMiddleGame, result.fault->what()));
  }

  void try_extra(std::string_view ability, Trial trial, std::string_view advice) {
    trial.most_moves = 2;
    const TrialResult result = play_trial(*player_, built_.spec, trial);
    if (result.fault) {
      say(Severity::note,
          fmt::format("tried whether it {}: {}\n{}", ability, result.fault->what(), advice));
    } else {
      say(Severity::ok, std::string(ability));
    }
  }

  std::int64_t nodes_searched(std::int64_t asked) {
    NodeCounter counter;
    player_->new_game();
    const MoveReply reply = player_->ask({board_, {.nodes = asked}, kTimeoutForExtras}, counter);
    if (reply.forfeit) throw Forfeit(*reply.forfeit);
    return counter.nodes;
  }

  // Any bot that is quick by itself answers in time, so only its own count shows that it obeys.
  void try_nodes() try {
    constexpr std::int64_t kFewNodes = 100;
    const std::int64_t nodes = nodes_searched(kFewNodes);
    // A bot's smallest search may be larger than that, but its count then follows a larger limit.
    if (nodes == 0) {
      say(Severity::note,
          "reports no nodes, so nothing shows whether it keeps to --nodes. If it does report them, "
          "a print to stdout may have spoilt the line");
    } else if (nodes > 5 * kFewNodes && nodes_searched(4 * nodes) < 2 * nodes) {
      say(Severity::note,
          fmt::format(
              "searches about {} nodes whatever it is asked for, so --nodes does not limit it",
              nodes));
    } else {
      say(Severity::ok, "ends a search by nodes");
    }
  } catch (const Forfeit& forfeit) {
    say(Severity::note,
        fmt::format("tried whether it ends a search by nodes: {}: {}\n--nodes needs 'go nodes'.",
                    name_of(forfeit.reason()), forfeit.what()));
  }

  void try_optional_commands() {
    try_extra("keeps a game clock",
              {board_, Side::white, {.tc = TimeControl{kTimeoutForExtras, Milliseconds(10)}}},
              "--tc needs 'go wtime btime winc binc'.");
    try_nodes();
    try {
      StopAtOnce stopper;
      player_->new_game();
      const MoveReply reply =
          player_->ask({board_, {.infinite = true}, kTimeoutForExtras}, stopper);
      if (reply.forfeit) throw Forfeit(*reply.forfeit);
      say(Severity::ok, "answers on 'stop'");
    } catch (const Forfeit&) {
      say(Severity::note, "does not answer 'go infinite' on 'stop', which matches never need");
    }
    if (!player_->quit()) say(Severity::note, "does not exit on 'quit', so it has to be killed");
  }

  const BuiltBot& built_;
  const PlayerKind& kind_;
  const std::function<void(const Finding&)>& on_finding_;
  PlayerLimits limits_;
  std::unique_ptr<StdioPlayer> player_;
  Game board_;
};

}  // namespace

std::optional<Identity> check_player(const BuiltBot& built, const std::optional<Game>& board,
                                     const std::function<void(const Finding&)>& on_finding) {
  Checker checker(built, on_finding);
  return checker.run(board) ? std::optional(checker.identity()) : std::nullopt;
}

}  // namespace amazons::host
