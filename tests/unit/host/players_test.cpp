#include "core/base/errors.hpp"
#include "core/referee/player_limits.hpp"
#include "players/plugin/plugin_turn.hpp"
#include "support/checks.hpp"

namespace amazons::test {
namespace {

using namespace host;

PlayerLimits limits_with(std::string_view key, std::string_view value) {
  PlayerLimits limits;
  limits.set(key, value, "--flag");
  return limits;
}

// -1 for none.
std::int64_t budget_ms(std::string_view go, const Position& position = standard_start()) {
  const auto budget = time_budget(parse_go(go), position);
  return budget ? whole_ms(*budget) : -1;
}

TEST_CASE("each key of an allowance sets its own limit") {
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

TEST_CASE("the time budget keeps a little back, and goes by the mover's own clock") {
  CHECK(budget_ms("nodes 5") == -1);
  CHECK(budget_ms("movetime 100 infinite") == -1);
  CHECK(budget_ms("movetime 20") == 19);
  CHECK(budget_ms("movetime 1000") == 995);
  CHECK(budget_ms("wtime 3000 btime 9 winc 100") == 175);
  CHECK(budget_ms("wtime 9 btime 600 winc 100", parse_fen("Q1q b")) == 100);
  CHECK(budget_ms("wtime 10 winc 5000") == 5);
  CHECK(budget_ms("wtime 3000 movetime 20") == 19);
}

TEST_CASE("a player that spends its budget on every move has time left at the end") {
  Position position = standard_start();
  std::int64_t clock = 10000;
  for (int i = 0; i < 100; ++i) {
    const Square square(i % 10, i / 10);
    if (position.at(square) != Cell::empty) continue;
    if (i % 2 == 0) clock -= budget_ms("wtime " + std::to_string(clock), position);
    position.set(square, Cell::arrow);
  }
  CHECK(clock > 100);
  CHECK(clock < 2000);
}

}  // namespace
}  // namespace amazons::test
