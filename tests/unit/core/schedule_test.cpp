#include <set>

#include "support/checks.hpp"
#include "support/runs.hpp"

namespace amazons::test {
namespace {

using namespace host;

// Journals hold games by these numbers, so they may never change.
TEST_CASE("the numbering of fixed pairings is frozen") {
  CHECK(pairings_of(Schedule(plan_of(kMatch, 2, 5))) == "0-1 1-0 0-1 1-0 0-1");
  CHECK(pairings_of(Schedule(plan_of(kRoundRobin, 4, 2))) ==
        "0-1 1-0 0-2 2-0 1-2 2-1 0-3 3-0 1-3 3-1 2-3 3-2");
  CHECK(pairings_of(Schedule(plan_of(kGauntlet, 4, 2))) == "0-1 1-0 0-2 2-0 0-3 3-0");
}

TEST_CASE("a round robin has every pairing, and a gauntlet those of its first entry") {
  for (std::size_t entries = 2; entries < 12; ++entries) {
    for (const TournamentFormat* const format : {kRoundRobin, kGauntlet}) {
      const Plan plan = plan_of(format, entries, 2);
      const Schedule schedule(plan);
      std::set<std::size_t> games;
      for (std::size_t id = 0; id < schedule.size(); ++id) {
        const auto [white, black] = schedule.at(id).entries;
        REQUIRE(white != black);
        REQUIRE(std::max(white, black) < entries);
        if (format == kGauntlet) REQUIRE(std::min(white, black) == 0);
        games.insert(white * entries + black);
      }
      CHECK(games.size() == (entries - 1) * (format == kGauntlet ? 2 : entries));
      CHECK(schedule.size() == games.size());
      CHECK(most_games_of(plan) == games.size());
      const Schedule with_late_entry(plan_of(format, entries + 1, 2));
      CHECK(pairings_of(with_late_entry).starts_with(pairings_of(schedule)));
    }
  }
}

TEST_CASE("in every format, pair k of a pairing has opening k and swaps the colours") {
  for (const TournamentFormat* const format : {kRoundRobin, kGauntlet, kSwiss, kKnockout}) {
    for (const std::size_t games : {1, 4, 5}) {
      const Run run = finished_run(plan_of(format, 5, games, 3), first_entry_wins);
      REQUIRE(run.schedule().size() % games == 0);
      REQUIRE(run.games_left() == 0);
      for (std::size_t id = 0; id < run.schedule().size(); ++id) {
        const ScheduledGame scheduled = run.schedule().at(id);
        const ScheduledGame first = run.schedule().at(id - id % games);
        const Side side = kSides[id % games % 2];
        REQUIRE(scheduled.id == id);
        REQUIRE(scheduled.opening == id % games / 2);
        REQUIRE(scheduled.entries[side] == first.entries.white);
        REQUIRE(scheduled.entries[opponent(side)] == first.entries.black);
        REQUIRE(scheduled.round.has_value() != run.plan().format->has_fixed_pairings);
      }
    }
  }
}

TEST_CASE("a round waits for the last game of the round before") {
  for (const TournamentFormat* const format : {kSwiss, kKnockout}) {
    Run run("", plan_of(format, 4, 2, 2));
    CHECK(run.games_left() == (format == kSwiss ? 8 : 6));
    for (const std::size_t id : {3, 0, 2, 1}) {
      CHECK(!run.advance());
      add_result(run, id, first_entry_wins);
    }
    CHECK(run.advance());
    CHECK(run.schedule().at(4).round == 1);
  }
}

TEST_CASE("each game belongs to one shard, and none to a dropped entry") {
  Plan plan = plan_of(kRoundRobin, 4, 2);
  plan.shards = 2;
  plan.entries[1].dropped = true;
  const Run run("", plan);
  CHECK(run.games_left() == 6);
  for (std::size_t id = 0; id < run.schedule().size(); ++id) {
    CHECK((run.needs(id, 0) != run.needs(id, 1)) == run.needs(id));
  }
}

TEST_CASE("an SPRT ends at the same pair in whatever order the games end") {
  Plan plan = plan_of(kMatch, 2, 200);
  plan.sprt = {0, 50};
  const Run in_order = finished_run(plan, first_entry_wins);
  Run backwards("", plan);
  for (std::size_t id = 200; id-- > 0;) add_result(backwards, id, first_entry_wins);
  CHECK(in_order.sprt().verdict == Verdict::h1);
  CHECK(in_order.results().count() < 200);
  CHECK(backwards.results().count() == in_order.results().count());
  CHECK(backwards.sprt().llr == in_order.sprt().llr);
}

}  // namespace
}  // namespace amazons::test
