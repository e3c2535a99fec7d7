#include <fmt/core.h>

#include "players/game_session.hpp"
#include "support/checks.hpp"
#include "support/samples.hpp"

namespace amazons::test {
namespace {

using namespace host;

MoveReply reply_after(int ms, std::string_view move) {
  return {.answer = {move_of(move)}, .used = Milliseconds(ms)};
}

GameSession referee_with(const PlayerLimits& limits) { return {Game(), {limits, limits}}; }

// The `go` line, and the milliseconds after which an answer is late.
std::string demand_of(const GameSession& session) {
  std::string text;
  append_go(text, session.request().search);
  text.pop_back();
  return text + " within " + std::to_string(whole_ms(session.request().allowed));
}

std::string result_of(const GameSession& session) {
  const auto& outcome = session.record().outcome;
  if (!outcome) return "not over";
  return fmt::format("{} by {}: {}", to_string(outcome->winner), name_of(outcome->reason),
                     outcome->detail);
}

TEST_CASE("a given time is enforced with its margin, and otherwise only the timeout") {
  CHECK(demand_of(referee_with({})) == "go movetime 100 within 60000");
  CHECK(demand_of(referee_with({.nodes = 50, .timeout = Milliseconds(7)})) ==
        "go nodes 50 within 7");
  CHECK(demand_of(referee_with({.movetime = Milliseconds(30)})) == "go movetime 30 within 230");
  CHECK(demand_of(
            referee_with({.movetime = Milliseconds(30), .nodes = 5, .margin = Milliseconds(0)})) ==
        "go movetime 30 nodes 5 within 30");
}

TEST_CASE("a bot that starts anew each move gets a wider margin, unless one is given") {
  PreparedPlayer prepared;
  CHECK(!limits_for(prepared, {}).margin);
  prepared.spec.kind = Kind::legacy;
  CHECK(limits_for(prepared, {}).margin == Milliseconds(2000));
  CHECK(limits_for(prepared, {.margin = Milliseconds(5)}).margin == Milliseconds(5));
}

TEST_CASE("a move on the limit counts, and a later one loses") {
  GameSession session = referee_with({.movetime = Milliseconds(30)});
  session.judge(reply_after(230, "d1-d7/g7"));
  CHECK(result_of(session) == "not over");
  MoveReply late = reply_after(230, "g10-g8/e8");
  late.used += Duration(1);
  session.judge(late);
  CHECK(result_of(session) == "white by time: took 231 ms; 230 ms were allowed.");
  CHECK(text_of(session.game().moves()) == "d1-d7/g7");
}

TEST_CASE("a clock loses the time used, gains the increment and never goes into debt") {
  GameSession session = referee_with({.tc = TimeControl{Milliseconds(1000), Milliseconds(100)}});
  CHECK(demand_of(session) == "go wtime 1000 btime 1000 winc 100 binc 100 within 1200");
  session.judge(reply_after(400, "d1-d7/g7"));
  CHECK(demand_of(session) == "go wtime 700 btime 1000 winc 100 binc 100 within 1200");
  session.judge(reply_after(1150, "g10-g8/e8"));
  CHECK(demand_of(session) == "go wtime 700 btime 100 winc 100 binc 100 within 900");
  session.judge(reply_after(901, "a4-a5/a6"));
  CHECK(result_of(session) == Holding{"black by time"});
}

TEST_CASE("each side has its own kind of time") {
  GameSession session(Game(),
                      {{.tc = TimeControl{Milliseconds(500), Milliseconds(7)}}, {.nodes = 9}});
  CHECK(demand_of(session) == "go wtime 500 btime 500 winc 7 binc 7 within 700");
  session.judge(reply_after(1, "d1-d7/g7"));
  CHECK(demand_of(session) == "go nodes 9 within 60000");
}

TEST_CASE("each way to lose has its reason and detail") {
  const auto result_after = [](const MoveReply& reply) {
    GameSession session(Game(parse_fen("Q1q w")), {});
    session.judge(reply);
    return result_of(session);
  };
  CHECK(result_after(reply_after(1, "a1-b1/a1")) == "white by no-moves: ");
  CHECK(result_after({}) == "black by resign: ");
  CHECK(result_after(reply_after(1, "a1-b1/c1")) ==
        "black by illegal-move: played a1-b1/c1, but the arrow is blocked at c1. The position was "
        "Q1q w");
  CHECK(result_after(reply_after(60001, "a1-b1/c1")) == Holding{"black by time"});
  CHECK(result_after({.forfeit = Forfeit(Reason::crash, "SIGABRT"), .used = kForever}) ==
        "black by crash: SIGABRT");
  CHECK(result_after({.forfeit = Forfeit(Reason::protocol, "garbage")}) ==
        "black by protocol: garbage");
  CHECK(result_of(GameSession(Game(parse_fen("Qq1 w")), {})) == "black by no-moves: ");
}

TEST_CASE("the record has a note for each move, and those of the opening are empty") {
  Game opening;
  opening.play_checked("d1-d7/g7");
  GameSession session(opening, {});
  session.judge({.answer = {move_of("g10-g8/e8"), Score{12}}, .used = Milliseconds(3)});
  const auto& notes = session.record().notes;
  REQUIRE(notes.size() == 2);
  CHECK(!notes[0].time);
  CHECK(notes[1].time == Milliseconds(3));
  CHECK(notes[1].score == Score{12});
}

// Crashes when it runs out of moves.
class ScriptedPlayer : public Player {
 public:
  explicit ScriptedPlayer(std::vector<std::string_view> moves) : moves_(std::move(moves)) {}
  const Identity& identity() const override { return identity_; }
  void new_game() override {}
  BestMove choose(const MoveRequest& /*request*/, SearchMonitor& /*monitor*/) override {
    if (played_ == moves_.size()) throw Forfeit(Reason::crash, "out of script");
    return {move_of(moves_[played_++])};
  }

 private:
  Identity identity_;
  std::vector<std::string_view> moves_;
  std::size_t played_ = 0;
};

struct PositionCollector : GameObserver {
  void on_position(const Game& game) override { seen += to_fen(game.position()) + "|"; }
  void poll() override {}
  std::string seen;
};

TEST_CASE("a game is played out, and the spectator sees each position once") {
  const auto played = [](std::vector<std::string_view> black_moves) {
    ScriptedPlayer white({"a1-b1/a1"});
    ScriptedPlayer black(std::move(black_moves));
    GameSession session(Game(parse_fen("Q2q w")), {});
    PositionCollector observer;
    play_out(session, {&white, &black}, observer);
    return observer.seen + result_of(session);
  };
  CHECK(played({"d1-c1/d1"}) == "Q2q w|*Q1q b|*Qq* w|black by no-moves: ");
  CHECK(played({}) == "Q2q w|*Q1q b|white by crash: out of script");
}

}  // namespace
}  // namespace amazons::test
