
#include "core/base/errors.hpp"
#include "core/referee/game_session.hpp"
#include "support/checks.hpp"
#include "support/samples.hpp"
#include "support/sessions.hpp"

namespace amazons::test {
namespace {

using namespace host;

MoveReply reply_after(int ms, std::string_view move) {
  return {.answer = {move_of(move)}, .used = Milliseconds(ms)};
}

GameSession session_with(const PlayerLimits& limits) { return {Game(), {limits, limits}}; }

// The `go` line, and the milliseconds after which an answer is late.
std::string demand_of(const GameSession& session) {
  std::string text;
  append_go(text, session.request().search);
  text.pop_back();
  return text + " within " + std::to_string(whole_ms(session.request().allowed));
}

TEST_CASE("a given time is enforced with its margin, and otherwise only the timeout") {
  CHECK(demand_of(session_with({})) == "go movetime 100 within 60000");
  CHECK(demand_of(session_with({.nodes = 50, .timeout = Milliseconds(7)})) ==
        "go nodes 50 within 7");
  CHECK(demand_of(session_with({.movetime = Milliseconds(30)})) == "go movetime 30 within 230");
  CHECK(demand_of(
            session_with({.movetime = Milliseconds(30), .nodes = 5, .margin = Milliseconds(0)})) ==
        "go movetime 30 nodes 5 within 30");
}

TEST_CASE("a move on the limit counts, and a later one loses") {
  GameSession session = session_with({.movetime = Milliseconds(30)});
  session.judge(reply_after(230, "d1-d7/g7"));
  CHECK(result_of(session) == "not over");
  MoveReply late = reply_after(230, "g10-g8/e8");
  late.used += Duration(1);
  session.judge(late);
  CHECK(result_of(session) == "white by time: took 231 ms; 230 ms were allowed.");
  CHECK(text_of(session.game().moves()) == "d1-d7/g7");
}

TEST_CASE("on a clock the margin is for the whole game") {
  GameSession session = session_with({.tc = TimeControl{Milliseconds(100), Milliseconds(0)}});
  session.judge(reply_after(120, "d1-d7/g7"));
  session.judge(reply_after(0, "g10-g8/e8"));
  CHECK(demand_of(session) == "go wtime 1 btime 100 winc 0 binc 0 within 180");
  CHECK(session.time_left(Side::white) == Duration(0));
  session.judge(reply_after(181, "a4-a5/a6"));
  CHECK(result_of(session) == Holding{"black by time"});
}

TEST_CASE("under binding limits, a player's own can only be lower") {
  const auto bound = [](const LimitValues& binding, const LimitValues& own) {
    return describe_limits(
        parse_limits(own).no_higher_than(parse_limits(binding), kDefaultMargin).values());
  };
  CHECK(bound({{"movetime", "50"}}, {{"movetime", "5000"}}) == "movetime=50");
  CHECK(bound({{"movetime", "50"}}, {{"movetime", "20"}, {"nodes", "9"}}) ==
        "movetime=20, nodes=9");
  CHECK(bound({{"movetime", "50"}}, {{"tc", "100+1"}, {"margin", "5000"}}) == "margin=200");
  CHECK(bound({{"tc", "10+0.1"}}, {{"tc", "5+3"}}) == "tc=5+0.1");
  CHECK(bound({{"tc", "10+0.1"}}, {{"movetime", "900"}}).empty());
  CHECK(bound({{"timeout", "300"}}, {{"movetime", "900"}, {"timeout", "900"}}) ==
        "movetime=300, timeout=300");
  CHECK(bound({{"nodes", "5"}, {"memory", "64"}}, {{"nodes", "6"}, {"memory", "65"}}) ==
        "memory=64, nodes=5");
  CHECK(bound({}, {{"movetime", "900"}, {"margin", "900"}}) == "margin=200, movetime=900");
  CHECK(bound({}, {{"movetime", "90000"}, {"timeout", "90000"}}) ==
        "movetime=60000, timeout=60000");
}

TEST_CASE("a bot that restarts for each move has its margin anew, and never goes into debt") {
  GameSession session = session_with(
      {.tc = TimeControl{Milliseconds(1000), Milliseconds(100)}, .margin_is_for_each_move = true});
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
  const GameTree& tree = session.record().tree;
  REQUIRE(tree.size() == 2);
  CHECK(!tree.main_note(0).time);
  CHECK(tree.main_note(1).time == Milliseconds(3));
  CHECK(tree.main_note(1).score == Score{12});
}

TEST_CASE("going back restores the clocks, and takes a forfeit back") {
  GameSession session = session_with({.tc = TimeControl{Milliseconds(1000), {}}});
  session.judge(reply_after(400, "d1-d7/g7"));
  session.judge(reply_after(300, "g10-g8/e8"));
  session.judge(reply_after(900, "a4-a5/a6"));
  CHECK(session.time_left(Side::white) == Duration(0));
  session.go_to(session.record().tree.main_node(1));
  CHECK(result_of(session) == "not over");
  CHECK(session.record().length() == 1);
  CHECK(demand_of(session) == "go wtime 600 btime 1000 winc 0 binc 0 within 1200");
}

TEST_CASE("a game is adjudicated only if both sides prove the same winner") {
  const auto result_after = [](Score white, Score black) {
    GameSession session(Game(), {}, true);
    session.judge({.answer = {move_of("d1-d7/g7"), white}});
    session.judge({.answer = {move_of("g10-g8/e8"), black}});
    return result_of(session);
  };
  CHECK(result_after({3, true}, {-2, true}) == "white by adjudicated: ");
  CHECK(result_after({-3, true}, {2, true}) == "black by adjudicated: ");
  CHECK(result_after({3, true}, {2, true}) == "not over");
  CHECK(result_after({3, true}, {-2000}) == "not over");
}

PlayerLimits limits_with(std::string_view key, std::string_view value) {
  PlayerLimits limits;
  limits.set(key, value, "--flag");
  return limits;
}

TEST_CASE("each key sets its own limit") {
  CHECK(limits_with("movetime", "30") == PlayerLimits{.movetime = Milliseconds(30)});
  CHECK(limits_with("nodes", "500") == PlayerLimits{.nodes = 500});
  CHECK(limits_with("margin", "0") == PlayerLimits{.margin = Milliseconds(0)});
  CHECK(limits_with("timeout", "9") == PlayerLimits{.timeout = Milliseconds(9)});
  CHECK(limits_with("memory", "64") == PlayerLimits{.memory_mb = 64});
  CHECK(limits_with("tc", "10+0.1").tc == TimeControl{Milliseconds(10000), Milliseconds(100)});
  CHECK(limits_with("tc", "0.5").tc == TimeControl{Milliseconds(500), Milliseconds(0)});
}

TEST_CASE("a bad limit is refused by its label") {
  for (const std::string_view tc :
       {"", "0+1", "10+", "+1", "-1+1", "1+-1", "40/60", "1e30", "nan"}) {
    CHECK(message_of<InputError>([&] { limits_with("tc", tc); }) == Holding{"--flag is '"});
  }
  CHECK_THROWS_AS(limits_with("movetime", "0"), InputError);
  CHECK_THROWS_AS(limits_with("movetime", "1s"), InputError);
  CHECK_THROWS_AS(limits_with("nodes", "0"), InputError);
  CHECK_THROWS_AS(limits_with("margin", "-1"), InputError);
  CHECK_THROWS_AS(limits_with("tc", "1").set("movetime", "1", ""), InputError);
}

TEST_CASE("a player's own limits replace the run's, and its kind of time the other kind") {
  const PlayerLimits run{.movetime = Milliseconds(30), .nodes = 9, .margin = Milliseconds(5)};
  const TimeControl clock{Milliseconds(1000), {}};
  CHECK(run.overridden_by({}) == run);
  CHECK(run.overridden_by({.tc = clock, .nodes = 1}) ==
        PlayerLimits{.tc = clock, .nodes = 1, .margin = Milliseconds(5)});
  CHECK(PlayerLimits{.tc = clock}.overridden_by(run) == run);
  const PlayerLimits rest{.timeout = Milliseconds(1), .memory_mb = 99};
  CHECK(PlayerLimits{}.overridden_by(rest) == rest);
}

}  // namespace
}  // namespace amazons::test
