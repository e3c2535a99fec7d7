// Simulates leagues of bots with known strengths. `accuracy` measures how soon and how well a
// version is rated, and `refit` the CPU time of one fit of a long history. It fails on a
// regression.
#include <cstdio>
#include <ctime>
#include <string>

#include "support/simulated_league.hpp"

namespace {

using namespace amazons::host;
using namespace amazons::test;

// Prints a figure, and returns whether it is within its limits.
bool figure(const char* what, double value, double low = 0, double high = HUGE_VAL) {
  const bool is_within = low <= value && value <= high;
  std::printf("  %-58s%10.2f%s\n", what, value, is_within ? "" : "  REGRESSION");
  std::fflush(stdout);
  return is_within;
}

bool accuracy(std::size_t most) {
  std::printf("4 leagues of 150 members and 400 versions, in batches of up to %zu pairings\n",
              most);
  std::vector<Course> courses;
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    SimulatedLeague league(seed);
    for (const Course& course : play_season(league, 150, 400, most)) courses.push_back(course);
  }
  const auto mean = [&](auto measure) { return mean_of(courses, measure); };
  bool ok = figure("by 60 games: % that are truly within 100",
                   100 * mean([](auto& c) { return std::abs(c.at_60.elo) <= 100; }), 92);
  figure("by 60 games: % whose stated error is within 100",
         100 * mean([](auto& c) { return c.at_60.error <= 100; }));
  figure("by 60 games: the same, without the rungs' own error",
         100 * mean([](auto& c) { return c.at_60.error <= std::hypot(100, kErrorOfRungs); }));
  ok &=
      figure("by 60 games: mean stated error", mean([](auto& c) { return c.at_60.error; }), 0, 115);
  ok &= figure("by 60 games: % of intervals that hold the truth",
               100 * mean([](auto& c) { return holds_truth(c.at_60); }), 92);
  ok &=
      figure("mean games until the stated error is within 100", mean(&Course::games_to_100), 0, 80);
  ok &= figure("settled: mean games", mean(&Course::games_to_rest), 0, 150);
  ok &= figure("settled: mean stated error", mean([](auto& c) { return c.at_rest.error; }), 0, 80);
  ok &= figure("settled: % of intervals that hold the truth",
               100 * mean([](auto& c) { return holds_truth(c.at_rest); }), 92);
  return ok;
}

template <class Action>
double cpu_seconds_of(Action action) {
  const std::clock_t before = std::clock();
  action();
  return static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC;
}

bool refit(const char* board, bool is_random) {
  constexpr std::size_t kVersions = 5000;
  constexpr std::size_t kGames = 500'000;
  SimulatedLeague league(1, board);
  const std::size_t rungs = league.players.size();
  const auto upload = [&](std::size_t count) {
    for (; count > 0; --count)
      league.upload(league.players.size() % 2500, league.between(-300, 3300));
  };
  if (is_random) upload(kVersions);
  std::size_t games = 0;
  // The league settles 5,000 versions in fewer games, so it gets more of them.
  while (games < kGames || league.players.size() < rungs + kVersions) {
    if (is_random) {
      const std::size_t count = league.players.size();
      const std::size_t first = league.random.below(count);
      league.play(first, (first + 1 + league.random.below(count - 1)) % count, 1);
      ++games;
    } else {
      upload(100);
      games += 2 * league.play_batch(6000).size();
    }
  }
  const std::size_t versions = league.players.size() - rungs;
  std::printf("%zu versions and %zu games on %s, %s\n", versions, games, board,
              is_random ? "with opponents at random" : "as the league pairs them");
  const bool ok = figure("seconds for a fit", cpu_seconds_of([&] { league.refit(); }), 0, 2);
  figure("seconds to choose 500 pairings", cpu_seconds_of([&] {
           next_pairings(league.players, league.ratings, league.meetings, 500, 1);
         }));
  double held = 0;
  for (std::size_t i = rungs; i < rungs + versions; ++i)
    held += holds_truth({league.miss(i), league.ratings[i].rating.error}) ? 1 : 0;
  return figure("% of intervals that hold the truth", 100 * held / static_cast<double>(versions),
                92) &&
         ok;
}

}  // namespace

int main(int count, char** words) {
  const std::string only = count == 2 ? words[1] : "";
  if (count > 1 && only != "accuracy" && only != "refit") {
    std::fputs("usage: league-ratings [accuracy | refit]\n", stderr);
    return 2;
  }
  bool ok = true;
  if (only != "refit") {
    for (const std::size_t most : {4, 32, 400}) ok &= accuracy(most);
  }
  if (only != "accuracy") {
    ok &= refit("10x10", true);
    for (const char* board : {"10x10", "6x6"}) ok &= refit(board, false);
  }
  return ok ? 0 : 1;
}
