#include "support/checks.hpp"
#include "support/runs.hpp"

namespace amazons::test {
namespace {

using namespace host;

Pairings paired_in(const Run& run) { return run.schedule().pairings(run.results()); }

std::optional<std::size_t> knockout_winner(const Pairing& pairing, std::size_t games) {
  return kKnockout->goes_on({.games = games}, pairing);
}

TEST_CASE("the bracket is frozen, and the top seeds get the byes") {
  const auto bracket_of = [](std::size_t entries) {
    return pairings_of(finished_run(plan_of(kKnockout, entries, 1), first_entry_wins).schedule());
  };
  CHECK(bracket_of(8) == "0-7 3-4 1-6 2-5 0-3 1-2 0-1");
  CHECK(bracket_of(5) == "3-4 0-3 1-2 0-1");
}

TEST_CASE("with any number of entries, all but one go out once") {
  for (std::size_t entries = 2; entries <= 40; ++entries) {
    const Run run =
        finished_run(plan_of(kKnockout, entries, 2), [](const ScheduledGame& scheduled) {
          return Outcome{opponent(first_entry_wins(scheduled).winner)};
        });
    std::vector<int> defeats(entries);
    for (const Pairing& pairing : paired_in(run)) {
      INFO(entries, " entries, round ", pairing.round);
      REQUIRE(defeats[pairing.first] == 0);
      if (!pairing.second) {
        REQUIRE(pairing.round == 0);
        continue;
      }
      REQUIRE(defeats[*pairing.second] == 0);
      REQUIRE(knockout_winner(pairing, 2) == pairing.second);
      ++defeats[pairing.first];
    }
    std::vector expected(entries, 1);
    expected.back() = 0;
    CHECK(defeats == expected);
    CHECK(paired_in(run).back().round + 1 == kKnockout->round_count(run.plan().size()));
  }
}

TEST_CASE("only a tied pairing plays on, with new openings") {
  const Run run = finished_run(plan_of(kKnockout, 4, 2), [](const ScheduledGame& scheduled) {
    const bool tied =
        scheduled.round == 0 && scheduled.entries.white % 3 != 0 && scheduled.opening < 2;
    return tied ? white_wins(scheduled) : first_entry_wins(scheduled);
  });
  CHECK(pairings_of(run.schedule()) == "0-3 3-0 1-2 2-1 1-2 2-1 1-2 2-1 0-1 1-0");
  CHECK(run.schedule().at(4).opening == 1);
  CHECK(run.schedule().at(7).opening == 2);
  CHECK(run.schedule().at(7).round == 0);
}

TEST_CASE("a tie that lasts to the limit goes to fewer forfeits, then to the higher seed") {
  const Plan plan = plan_of(kKnockout, 2, 2);
  const Run clean = finished_run(plan, white_wins);
  CHECK(clean.schedule().size() == 12);
  CHECK(most_games_of(plan) == 12);
  CHECK(knockout_winner(paired_in(clean).at(0), 2) == 0);
  const Run with_crash = finished_run(plan, [](const ScheduledGame& scheduled) {
    return Outcome{Side::white, scheduled.id == 1 ? Reason::crash : Reason::resign};
  });
  CHECK(knockout_winner(paired_in(with_crash).at(0), 2) == 1);
}

TEST_CASE("an unfinished pairing has no winner") {
  CHECK(!knockout_winner({0, 0, 1, 4, {3, 0}}, 4));
}

}  // namespace
}  // namespace amazons::test
