#include "core/tournament/versions.hpp"

#include <amazons/random.hpp>

#include "support/checks.hpp"
#include "support/runs.hpp"

namespace amazons::test {
namespace {

TEST_CASE("a game counts just while its entry has the files that played it") {
  Plan plan = plan_of(kRoundRobin, 2, 2);
  plan.entries[0].bot.digest = "0";
  Words history{"0"};  // By revision.
  Random random(1);
  while (history.size() < 100) {
    const std::string digest = std::to_string(random.next() % 6);
    if (digest == history.back()) continue;
    const Run before("", plan);
    ++plan.revision;
    change_version(plan, 0, {.bot = {.digest = digest}}, tallies_of(before)[0]);
    history.push_back(digest);
    for (std::size_t revision = 0; revision < history.size(); ++revision)
      REQUIRE(plan.entries[0].counts_games_of(revision) == (history[revision] == digest));
  }
  CHECK(plan.entries[0].other_versions.size() == 5);
}

TEST_CASE("the same files again are no new version, and play their games anew") {
  Plan plan = plan_of(kRoundRobin, 2, 2);
  plan.entries[0].bot.digest = "a";
  const Run before = finished_run(plan, first_entry_wins);
  ++plan.revision;
  Plan replayed = plan;
  change_version(replayed, 0, plan.entries[0], tallies_of(before)[0]);
  CHECK(replayed.entries[0].other_versions.empty());
  CHECK(!replayed.entries[0].counts_games_of(0));
  change_version(plan, 0, {.bot = {.digest = "b"}}, tallies_of(before)[0]);
  CHECK(plan.entries[0].version == 2);
  CHECK(plan.entries[0].other_versions.at(0).wins == 2);
}

}  // namespace
}  // namespace amazons::test
