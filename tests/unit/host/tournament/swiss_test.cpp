#include <algorithm>
#include <amazons/random.hpp>
#include <bit>

#include "support/checks.hpp"
#include "support/runs.hpp"
#include "tournament/swiss.hpp"

namespace amazons::test {
namespace {

using namespace host;

// How often each two have met. The bye is one more entry.
using MeetingCounts = std::vector<std::vector<int>>;

// By trying every way to pair those in the bit set `unpaired`.
int fewest_rematches(const MeetingCounts& met, unsigned unpaired) {
  if (unpaired == 0) return 0;
  const int first = std::countr_zero(unpaired);
  int fewest = 99;
  for (int second = first + 1; second < std::ssize(met) && fewest > 0; ++second) {
    if ((unpaired >> second & 1) == 0) continue;
    const unsigned rest = unpaired & ~(1U << first | 1U << second);
    fewest = std::min(fewest, (met[first][second] > 0 ? 1 : 0) + fewest_rematches(met, rest));
  }
  return fewest;
}

TEST_CASE("a Swiss seats everyone once a round, with no needless rematch or second bye") {
  Random random(30);
  int forced_rematches = 0;
  for (std::size_t trial = 0; trial < 450; ++trial) {
    const std::size_t entries = 2 + trial % 9;
    const std::size_t seats = entries + entries % 2;
    MeetingCounts met(seats, std::vector<int>(seats));
    Meetings past;
    for (std::size_t round = 0; round + 1 < seats; ++round) {
      const int fewest = fewest_rematches(met, (1U << seats) - 1);
      int rematches = 0;
      std::vector<int> seated(seats);
      for (Meeting meeting : pair_swiss_round(entries, 2, past)) {
        const std::size_t second = meeting.second.value_or(entries);
        ++seated.at(meeting.first);
        ++seated.at(second);
        if (met[meeting.first][second]++ > 0) ++rematches;
        ++met[second][meeting.first];
        meeting.wins[0] = random.below(meeting.games + 1);
        meeting.wins[1] = meeting.games - meeting.wins[0];
        past.push_back(meeting);
      }
      INFO("trial ", trial, ", round ", round);
      REQUIRE(seated == std::vector(seats, 1));
      REQUIRE(rematches == fewest);
      forced_rematches += fewest;
    }
  }
  CHECK(forced_rematches > 0);
}

TEST_CASE("the bye goes to the lowest entry that can be spared without a rematch") {
  Random random(32);
  for (std::size_t trial = 0; trial < 400; ++trial) {
    const std::size_t entries = 3 + trial % 4 * 2;
    MeetingCounts met(entries + 1, std::vector<int>(entries + 1));
    Meetings past;
    for (std::size_t round = 0; round < entries; ++round) {
      const auto scores = swiss_scores(entries, 1, past);
      const Meetings meetings = pair_swiss_round(entries, 1, past);
      const auto bye = std::ranges::find(meetings, 0U, &Meeting::games);
      for (std::size_t entry = 0; entry < entries; ++entry) {
        if (scores[entry].points >= scores[bye->first].points || met[entry][entries] > 0) continue;
        INFO("trial ", trial, ", round ", round, ", entry ", entry);
        REQUIRE(fewest_rematches(met, ((1U << entries) - 1) & ~(1U << entry)) > 0);
      }
      for (Meeting meeting : meetings) {
        ++met[meeting.first][meeting.second.value_or(entries)];
        ++met[meeting.second.value_or(entries)][meeting.first];
        meeting.wins[random.below(2)] = meeting.games;
        past.push_back(meeting);
      }
    }
  }
}

TEST_CASE("winners meet winners, and the last gets the bye") {
  const Meetings past{{0, 0, 1, 2, {0, 2}}, {0, 2, 3, 2, {0, 2}}, {0, 4, 5, 2, {1, 1}}, {0, 6}};
  std::string round;
  for (const Meeting& meeting : pair_swiss_round(7, 2, past)) {
    round += std::to_string(meeting.first) + "-" +
             (meeting.second ? std::to_string(*meeting.second) : "bye") + " ";
  }
  CHECK(round == "1-3 6-4 5-0 2-bye ");
}

TEST_CASE("a bye scores as a won meeting, and Buchholz adds up the opponents' points") {
  const Meetings past{{0, 0, 1, 2, {2, 0}}, {0, 2}, {1, 2, 0, 2, {1, 1}}, {1, 1}};
  std::string text;
  for (const SwissScore& score : swiss_scores(3, 2, past)) {
    text += std::to_string(score.points) + "/" + std::to_string(score.buchholz) + " ";
  }
  CHECK(text == "3/5 2/3 3/3 ");
}

TEST_CASE("more rounds than opponents go round again") {
  const Run run = finished_run(plan_of(Format::swiss, 4, 1, 6), first_entry_wins);
  MeetingCounts met(4, std::vector<int>(4));
  for (const Meeting& meeting : run.schedule().meetings(run.results())) {
    ++met[meeting.first][meeting.second.value()];
    ++met[meeting.second.value()][meeting.first];
  }
  CHECK(met == MeetingCounts{{0, 2, 2, 2}, {2, 0, 2, 2}, {2, 2, 0, 2}, {2, 2, 2, 0}});
}

// A resumed run pairs its rounds anew. The later ones here need the exact matching.
TEST_CASE("a Swiss's pairings are frozen") {
  CHECK(pairings_of(finished_run(plan_of(Format::swiss, 9, 1, 7), first_entry_wins).schedule()) ==
        "0-1 2-3 4-5 6-7 0-2 4-6 1-8 3-5 0-4 1-2 6-3 7-8 3-0 1-4 2-7 5-8 "
        "6-0 5-1 8-2 7-4 7-0 2-5 1-6 8-3 5-0 7-1 3-4 8-6");
}

TEST_CASE("the default rounds find a winner, and never outnumber the opponents") {
  CHECK(default_swiss_rounds(2) == 1);
  CHECK(default_swiss_rounds(3) == 3);
  CHECK(default_swiss_rounds(4) == 3);
  CHECK(default_swiss_rounds(60) == 8);
}

}  // namespace
}  // namespace amazons::test
