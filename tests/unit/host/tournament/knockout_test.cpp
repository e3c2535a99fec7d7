#include "tournament/knockout.hpp"
#include "support/checks.hpp"
#include "support/runs.hpp"

namespace amazons::test {
namespace {

using namespace host;

Meetings meetings_of(const Run& run) { return run.schedule().meetings(run.results()); }

TEST_CASE("the bracket is frozen, and the top seeds get the byes") {
  const auto bracket_of = [](std::size_t entries) {
    return pairings_of(
        finished_run(plan_of(Format::knockout, entries, 1), first_entry_wins).schedule());
  };
  CHECK(bracket_of(8) == "0-7 3-4 1-6 2-5 0-3 1-2 0-1");
  CHECK(bracket_of(5) == "3-4 0-3 1-2 0-1");
}

TEST_CASE("with any number of entries, all but one go out once") {
  for (std::size_t entries = 2; entries <= 40; ++entries) {
    const Run run = finished_run(plan_of(Format::knockout, entries, 2), [](const Fixture& fixture) {
      return Outcome{opponent(first_entry_wins(fixture).winner)};
    });
    std::vector<int> defeats(entries);
    for (const Meeting& meeting : meetings_of(run)) {
      INFO(entries, " entries, round ", meeting.round);
      REQUIRE(defeats[meeting.first] == 0);
      if (!meeting.second) {
        REQUIRE(meeting.round == 0);
        continue;
      }
      REQUIRE(defeats[*meeting.second] == 0);
      REQUIRE(knockout_winner(meeting, 2) == meeting.second);
      ++defeats[meeting.first];
    }
    std::vector expected(entries, 1);
    expected.back() = 0;
    CHECK(defeats == expected);
    CHECK(meetings_of(run).back().round + 1 == knockout_rounds(entries));
  }
}

TEST_CASE("only a tied meeting plays on, with new openings") {
  const Run run = finished_run(plan_of(Format::knockout, 4, 2), [](const Fixture& fixture) {
    const bool tied = fixture.round == 0 && fixture.entries.white % 3 != 0 && fixture.opening < 2;
    return tied ? white_wins(fixture) : first_entry_wins(fixture);
  });
  CHECK(pairings_of(run.schedule()) == "0-3 3-0 1-2 2-1 1-2 2-1 1-2 2-1 0-1 1-0");
  CHECK(run.schedule().at(4).opening == 1);
  CHECK(run.schedule().at(7).opening == 2);
  CHECK(run.schedule().at(7).round == 0);
}

TEST_CASE("a tie that lasts to the limit goes to fewer forfeits, then to the higher seed") {
  const Plan plan = plan_of(Format::knockout, 2, 2);
  const Run clean = finished_run(plan, white_wins);
  CHECK(clean.schedule().size() == 12);
  CHECK(most_games_of(plan) == 12);
  CHECK(knockout_winner(meetings_of(clean).at(0), 2) == 0);
  const Run with_crash = finished_run(plan, [](const Fixture& fixture) {
    return Outcome{Side::white, fixture.id == 1 ? Reason::crash : Reason::resign};
  });
  CHECK(knockout_winner(meetings_of(with_crash).at(0), 2) == 1);
}

TEST_CASE("an unfinished meeting has no winner") {
  CHECK(!knockout_winner({0, 0, 1, 4, {3, 0}}, 4));
}

}  // namespace
}  // namespace amazons::test
