#include "players/check/check.hpp"

#include <fmt/format.h>

#include <amazons/notation.hpp>

#include "core/base/text.hpp"
#include "players/check/trial.hpp"

namespace amazons::host {

namespace {

constexpr Milliseconds kMovetime{100};
constexpr Milliseconds kLongestGame{8000};
constexpr Milliseconds kTimeoutForExtras{2000};
constexpr Milliseconds kTimeoutForBotzone{15'000};  // Botzone itself allows 12 s at most.

constexpr std::string_view kMiddleGame = "6q3/2*7/4*1q3/q2Q2*3/5*4/2*3q3/Q5*2Q/3*6/10/6Q3 b";
constexpr std::string_view kOddBoard = "q26q/28/13*14/28/Q13Q12Q w";

// Every amazon leaves home, so a bot that ignores this cannot make a legal move by luck.
constexpr std::array kTestOpening{"c1-c2/c1", "c8-c7/c8", "f1-f2/f1", "f8-f7/f8",
                                  "a3-b3/a3", "a6-b6/a6", "h3-g3/h3", "h6-g6/h6"};

class StopAtOnce : public SearchMonitor {
  bool should_stop() override { return true; }
};

class Checker {
 public:
  Checker(const PreparedPlayer& prepared, const std::function<void(const Finding&)>& on_finding)
      : prepared_(prepared), on_finding_(on_finding), limits_(limits_for(prepared, {})) {
    // A foreign bot knows no clock, so it is held to one only if the user gives one.
    if (!limits_.movetime && !limits_.tc && !is_foreign_bot()) limits_.movetime = kMovetime;
    if (!limits_.timeout && is_botzone(prepared_.spec.kind)) limits_.timeout = kTimeoutForBotzone;
  }

  bool run() {
    if (const auto note = note_on(prepared_)) say(Severity::note, *note);
    if (!start()) return false;
    const auto board = preferred_board(player_->identity());
    if (!board) return say(Severity::fault, "its 'id boards' names none of 10x10, 8x8 and 6x6.");
    board_ = Game(*board);
    if (!play_game(Side::white) || !play_game(Side::black)) return false;
    if (is_botzone(prepared_.spec.kind) && !try_opening()) return false;
    if (identity().boards.empty() && !try_fen()) return false;
    if (const Position odd = parse_fen(kOddBoard); identity().can_play(odd)) {
      try_extra("plays on a board of another size", {Game(odd), Side::white, limits_},
                "Read the size from the FEN, or declare the boards that it plays: id boards 10x10");
    }
    if (!is_foreign_bot()) try_optional_commands();
    return true;
  }

  const Identity& identity() const { return player_->identity(); }

 private:
  bool is_foreign_bot() const { return is_foreign(prepared_.spec.kind); }

  bool say(Severity severity, const std::string& text) const {
    on_finding_({severity, text});
    return severity != Severity::fault;
  }

  bool start() {
    try {
      player_ = make_stdio_player(prepared_);
      connect_player(*player_, prepared_.spec);
      player_->new_game();
    } catch (const Forfeit& forfeit) {
      const bool may_be_file_bot = prepared_.spec.kind == Kind::uci;
      return say(
          Severity::fault,
          fmt::format("it does not start: {}{}", forfeit.what(),
                      may_be_file_bot ? "\nAn engine answers 'uci' with 'uciok' and 'isready' "
                                        "with 'readyok'. For an amazons.in bot, write "
                                        "legacy:COMMAND, and for one from Botzone botzone:COMMAND."
                                      : ""));
    }
    if (prepared_.spec.kind != Kind::uci) return say(Severity::ok, "starts");
    say(Severity::ok, "answers 'uci' and 'isready'");
    if (player_->identity().name.empty())
      say(Severity::note, "sends no 'id name NAME' before 'uciok'");
    return true;
  }

  bool play_game(Side side) {
    const TrialResult result =
        play_trial(*player_, prepared_, {board_, side, limits_, SIZE_MAX, kLongestGame});
    if (result.fault) {
      return say(Severity::fault, fmt::format("as {}, {}{}", to_string(side), *result.fault,
                                              advice_on_time(*result.fault)));
    }
    if (result.resigned && result.moves == 1) {
      return say(Severity::note, fmt::format("resigns at once as {}", to_string(side)));
    }
    say(Severity::ok, fmt::format("plays {}: {}, the slowest in {} ms", to_string(side),
                                  count_of(result.moves - (result.resigned ? 1 : 0), "legal move"),
                                  whole_ms(result.slowest)));
    if (is_foreign_bot() && !limits_.limits_search() && result.slowest > *limits_.margin &&
        side == Side::white) {
      say(Severity::note, "at that pace it needs a match with no --movetime, or with a long one");
    }
    return true;
  }

  std::string advice_on_time(const std::string& fault) const {
    if (!fault.starts_with(name_of(Reason::time))) return "";
    if (is_botzone(prepared_.spec.kind)) return "\nIf it needs longer, raise --timeout.";
    if (is_foreign_bot())
      return "\nIt must write amazons.out and exit. If it needs longer, raise --timeout.";
    if (prepared_.spec.kind == Kind::plugin)
      return "\nCall should_stop often, and answer once it is true.";
    return "\nAnswer 'go movetime MS' within MS milliseconds, and flush the output.";
  }

  bool try_opening() {
    Game opening = board_;
    for (const char* move : kTestOpening) opening.play_checked(move);
    for (const Side side : kSides) {
      const TrialResult result = play_trial(*player_, prepared_, {opening, side, limits_, 2});
      if (!result.fault) continue;
      return say(
          Severity::fault,
          fmt::format("it cannot join a game after an opening. As {}, {}\nPlay it with --openings "
                      "none, or make it replay all the requests and responses of its first input.",
                      to_string(side), *result.fault));
    }
    return say(Severity::ok, "joins a game after an opening");
  }

  bool try_fen() {
    const TrialResult result =
        play_trial(*player_, prepared_, {Game(parse_fen(kMiddleGame)), Side::black, limits_, 3});
    if (!result.fault) return say(Severity::ok, "plays from a position given as a FEN");
    return say(Severity::fault,
               fmt::format("after 'position fen {}', {}\nRead the FEN and its side to move, or "
                           "declare that it needs the standard start: id boards 10x10",
                           kMiddleGame, *result.fault));
  }

  void try_extra(std::string_view ability, Trial trial, std::string_view advice) {
    trial.most_moves = 2;
    const TrialResult result = play_trial(*player_, prepared_, trial);
    if (result.fault) {
      say(Severity::note,
          fmt::format("tried whether it {}: {}\n{}", ability, *result.fault, advice));
    } else {
      say(Severity::ok, std::string(ability));
    }
  }

  void try_optional_commands() {
    try_extra("keeps a game clock",
              {board_, Side::white, {.tc = TimeControl{kTimeoutForExtras, Milliseconds(10)}}},
              "--tc needs 'go wtime btime winc binc'.");
    try_extra("ends a search by nodes",
              {board_, Side::white, {.nodes = 100, .timeout = kTimeoutForExtras}},
              "--nodes needs 'go nodes'.");
    try {
      StopAtOnce impatient;
      player_->new_game();
      player_->choose({board_, {.infinite = true}, kTimeoutForExtras}, impatient);
      say(Severity::ok, "answers on 'stop'");
    } catch (const Forfeit&) {
      say(Severity::note, "does not answer 'go infinite' on 'stop', which matches never need");
    }
    if (!player_->quit()) say(Severity::note, "does not exit on 'quit', so it has to be killed");
  }

  const PreparedPlayer& prepared_;
  const std::function<void(const Finding&)>& on_finding_;
  PlayerLimits limits_;
  std::unique_ptr<StdioPlayer> player_;
  Game board_;
};

}  // namespace

std::optional<Identity> check_player(const PreparedPlayer& prepared,
                                     const std::function<void(const Finding&)>& on_finding) {
  Checker checker(prepared, on_finding);
  return checker.run() ? std::optional(checker.identity()) : std::nullopt;
}

}  // namespace amazons::host
