#include <amazons/random.hpp>
#include <cmath>

#include "core/ratings/bradley_terry.hpp"
#include "core/ratings/sprt.hpp"
#include "core/tournament/standings.hpp"
#include "support/checks.hpp"

namespace amazons::test {
namespace {

using namespace host;

bool wins_at(double elo, Random& random) {
  return std::ldexp(static_cast<double>(random.next() >> 11), -53) <
         1 / (1 + std::pow(10, -elo / 400));
}

void play_pair(PairCounts& pairs, double elo, Random& random) {
  const int first = wins_at(elo, random) ? 1 : 0;
  ++pairs[first + (wins_at(elo, random) ? 1 : 0)];
}

Rating difference_of(const PairCounts& pairs) {
  return elo_difference(2 * pairs[2] + pairs[1], 2 * pairs[0] + pairs[1], pairs);
}

// The share of tests that accept H1.
double h1_share(double elo, SprtBounds bounds, int tests, Random& random) {
  double accepted = 0;
  for (int i = 0; i < tests; ++i) {
    std::optional<Verdict> verdict;
    for (PairCounts pairs{}; !verdict; verdict = verdict_of(log_likelihood_ratio(pairs, bounds))) {
      play_pair(pairs, elo, random);
    }
    if (verdict == Verdict::h1) ++accepted;
  }
  return accepted / tests;
}

std::vector<Rating> ratings_of(const WinTable& wins) {
  std::vector<Meeting> meetings;
  for (std::uint32_t i = 0; i < wins.size(); ++i) {
    for (std::uint32_t j = 0; j < wins.size(); ++j)
      meetings.push_back({i, j, wins[i][j], 0, wins[i][j]});
  }
  return bradley_terry(wins.size(), meetings);
}

WinTable simulated_round_robin(const std::vector<double>& elos, int games, Random& random) {
  WinTable wins(elos.size(), std::vector<std::uint32_t>(elos.size()));
  for (std::size_t i = 0; i < elos.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      for (int game = 0; game < games; ++game)
        ++(wins_at(elos[i] - elos[j], random) ? wins[i][j] : wins[j][i]);
    }
  }
  return wins;
}

TEST_CASE("pair statistics agree with fastchess") {
  struct Row {
    PairCounts pairs;
    SprtBounds bounds;
    double llr, elo, error;
  };
  for (const Row& row : {Row{{20, 50, 30}, {0, 5}, 0.2675, 34.860, 48.470},
                         Row{{1300, 2500, 1200}, {-5, 0}, -1.8431, -6.950, 6.810},
                         Row{{5000, 10000, 5300}, {0, 5}, 4.367, 5.135, 3.405},
                         Row{{2, 10, 38}, {0, 30}, 3.690, 315.348, 116.283}}) {
    INFO(row.llr);
    CHECK(std::abs(log_likelihood_ratio(row.pairs, row.bounds) - row.llr) < 0.0006);
    CHECK(std::abs(difference_of(row.pairs).elo - row.elo) < 0.0006);
    CHECK(std::abs(difference_of(row.pairs).error - row.error) < 0.0006);
  }
}

TEST_CASE("a verdict needs odds of 19 to 1") {
  CHECK(verdict_of(2.945) == Verdict::h1);
  CHECK(verdict_of(-2.945) == Verdict::h0);
  CHECK(!verdict_of(2.944));
  CHECK(!verdict_of(-2.944));
  CHECK(log_likelihood_ratio({}, {0, 5}) == 0);
}

TEST_CASE("the SPRT errs about one time in twenty, either way") {
  Random random(20);
  const double false_h1 = h1_share(0, {0, 80}, 1000, random);
  const double false_h0 = 1 - h1_share(80, {0, 80}, 1000, random);
  CHECK(std::abs(false_h1 - 0.045) < 0.02);
  CHECK(std::abs(false_h0 - 0.045) < 0.02);
}

TEST_CASE("every small match has finite figures, the same from both sides") {
  for (std::size_t i = 0; i < 1000; ++i) {
    const PairCounts pairs{i % 10, i / 10 % 10, i / 100};
    const Rating ours = difference_of(pairs);
    const Rating theirs = difference_of({pairs[2], pairs[1], pairs[0]});
    INFO(i);
    REQUIRE(ours.elo == doctest::Approx(-theirs.elo));
    REQUIRE(ours.error == doctest::Approx(theirs.error));
    REQUIRE(ours.error > 0);
    REQUIRE(ours.error < 700);
    REQUIRE(std::isfinite(log_likelihood_ratio(pairs, {-1000, 1000})));
  }
  CHECK(std::isfinite(elo_difference(1, 0, {}).error));
}

TEST_CASE("a sweep's error reaches down to Wilson's bound") {
  for (const std::size_t pairs : {5, 10, 50, 5000}) {
    const Rating sweep = difference_of({0, 0, pairs});
    const double wilson = 400 * std::log10(2 * static_cast<double>(pairs) / (1.96 * 1.96));
    CHECK(std::abs(sweep.elo - sweep.error - wilson) < 0.1);
  }
  CHECK(std::lround(difference_of({0, 0, 5}).elo) == 529);
  CHECK(std::lround(difference_of({0, 0, 5}).error) == 363);
  CHECK(difference_of({0, 0, 1}).error > difference_of({0, 0, 1}).elo);
}

TEST_CASE("one loss in a hundred has Wilson's error, though its interval runs off the scale") {
  const Rating rating = difference_of({0, 1, 49});
  CHECK(std::abs(score_of(rating.elo - rating.error) - 0.9455) < 0.001);
}

TEST_CASE("a match's error covers the truth about 95 times in 100") {
  Random random(21);
  for (const double elo : {0, 200}) {
    int covered = 0;
    for (int match = 0; match < 1000; ++match) {
      PairCounts pairs{};
      for (int pair = 0; pair < 50; ++pair) play_pair(pairs, elo, random);
      const Rating rating = difference_of(pairs);
      if (std::abs(rating.elo - elo) <= rating.error) ++covered;
    }
    CHECK(std::abs(covered - 950) < 25);
  }
}

TEST_CASE("Bradley-Terry recovers known strengths") {
  // The exact shares of players whose odds are 1 : 3 : 9.
  const auto ratings = ratings_of({{0, 25000, 10000}, {75000, 0, 25000}, {90000, 75000, 0}});
  CHECK(std::abs(ratings[0].elo + 400 * std::log10(3)) < 0.01);
  CHECK(std::abs(ratings[1].elo) < 0.01);
  CHECK(std::abs(ratings[2].elo - 400 * std::log10(3)) < 0.01);
}

TEST_CASE("Bradley-Terry's errors cover the truth about 95 times in 100") {
  const std::vector<double> elos{-300, -150, -50, 0, 20, 80, 150, 250};
  Random random(22);
  double covered = 0;
  for (int i = 0; i < 400; ++i) {
    const auto ratings = ratings_of(simulated_round_robin(elos, 10, random));
    for (std::size_t player = 0; player < elos.size(); ++player) {
      if (std::abs(ratings[player].elo - elos[player]) <= ratings[player].error) ++covered;
    }
  }
  CHECK(std::abs(covered / (400 * 8) - 0.95) < 0.015);
}

TEST_CASE("Bradley-Terry is finite and averages zero for sweeps, islands and no games") {
  Random random(23);
  for (int i = 0; i < 300; ++i) {
    const std::size_t players = 2 + random.below(8);
    WinTable wins(players, std::vector<std::uint32_t>(players));
    for (std::size_t left = random.below(2 * players); left > 0; --left) {
      const std::size_t winner = random.below(players);
      const std::size_t loser = (winner + 1 + random.below(players - 1)) % players;
      wins[winner][loser] = 1U << random.below(21);
    }
    double sum = 0;
    for (const Rating& rating : ratings_of(wins)) {
      sum += rating.elo;
      REQUIRE(rating.error > 0);
      REQUIRE(rating.error < 1600);
    }
    REQUIRE(std::abs(sum) < 0.01);
  }
  CHECK(ratings_of({}).empty());
}

TEST_CASE("Bradley-Terry orders a chain of sweeps, and is least sure of one who has not played") {
  const auto ratings = ratings_of({{0, 9, 0, 0}, {0, 0, 9, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}});
  CHECK(ratings[0].elo > ratings[1].elo + 200);
  CHECK(ratings[1].elo > ratings[2].elo + 200);
  CHECK(ratings[3].elo == 0);
  CHECK(ratings[3].error > ratings[0].error);
}

}  // namespace
}  // namespace amazons::test
