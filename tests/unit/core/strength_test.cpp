// Rating and tuning, against simulated players whose true strength is known.
#include <amazons/random.hpp>
#include <cmath>

#include "core/ratings/ladder.hpp"
#include "core/tournament/standings.hpp"
#include "support/checks.hpp"
#include "support/runs.hpp"

namespace amazons::test {
namespace {

Outcome outcome_at(double elo_of_white, Random& random) {
  const bool white_wins =
      static_cast<double>(random.below(1 << 20)) < (1 << 20) * score_of(elo_of_white);
  return {white_wins ? Side::white : Side::black};
}

TEST_CASE("each board's ladder has greedy at 1000, and no large step") {
  for (const std::string_view board : kLadderBoards) {
    std::vector<double> rungs = ladder_ratings(named_start(board).value()).value();
    const auto greedy = std::ranges::find(ladder(), "greedy", &Rung::name) - ladder().begin();
    CHECK(rungs.at(greedy) == 1000);
    CHECK(rungs.back() == std::ranges::max(rungs));
    std::ranges::sort(rungs);
    for (std::size_t i = 1; i < rungs.size(); ++i) CHECK(rungs[i] - rungs[i - 1] <= 220);
  }
}

TEST_CASE("a rating of 100 games is within 100, and its interval holds the truth") {
  Plan plan = plan_of(&rating_format(), ladder().size() + 1, 2, 10);
  plan.rungs = ladder_ratings(standard_start()).value();
  plan.opponents = plan.rungs.size();
  Random random(1);
  int inside = 0;
  int narrow = 0;
  for (int trial = 0; trial < 100; ++trial) {
    std::vector<double> truth = plan.rungs;
    truth.push_back(std::lerp(plan.rungs.front(), plan.rungs.back(), (trial + 0.5) / 100));
    const Run run = finished_run(plan, [&](const ScheduledGame& game) {
      CHECK(game.opening == game.id / 2);
      return outcome_at(truth[game.entries.white] - truth[game.entries.black], random);
    });
    const Rating rating = standings_of(run).on_ladder.value();
    inside += std::abs(rating.elo - truth.back()) <= rating.error ? 1 : 0;
    narrow += rating.error <= 100 ? 1 : 0;
  }
  CHECK(inside >= 92);
  CHECK(narrow >= 95);
}

TEST_CASE("a tuning finds a planted optimum of three options") {
  constexpr std::array kBest{70.0, 250.0, -6.0};
  Plan plan = plan_of(&tuning_format(), 2, 4000);
  plan.tuning = {{{"a", 0, 100, 30}, {"b", 0, 1000, 600}, {"c", -20, 20, 10}}, 20};
  const auto misses = [&](const OptionValues& values, std::size_t i) {
    const TunedOption& option = plan.tuning->options[i];
    return std::abs(static_cast<double>(values[i]) - kBest.at(i)) /
           static_cast<double>(option.high - option.low);
  };
  // An option that is off by a third of its range costs about 100 Elo.
  const auto strength = [&](const OptionValues& values) {
    double elo = 0;
    for (std::size_t i = 0; i < values.size(); ++i) elo -= 1000 * std::pow(misses(values, i), 2);
    return elo;
  };
  int found = 0;
  for (plan.seed = 0; plan.seed < 20; ++plan.seed) {
    Run run("", plan);
    Random random(plan.seed);
    CHECK_FALSE(run.playable(42));
    for (std::size_t id = 0; id < plan.games; ++id) {
      const auto tuned = run.playable(id).value().tuned;
      add_result(run, id, [&](const ScheduledGame&) {
        return outcome_at(strength(tuned.white) - strength(tuned.black), random);
      });
    }
    const OptionValues result = run.spsa().value().result();
    found += std::max({misses(result, 0), misses(result, 1), misses(result, 2)}) <= 0.08 ? 1 : 0;
  }
  CHECK(found >= 18);
}

TEST_CASE("more games are numbered after the earlier ones, also around a late entry") {
  Plan plan = plan_of(kRoundRobin, 3, 3);
  plan.earlier_stages = {{2, 1}, {3, 2}};
  CHECK(pairings_of(Schedule(plan)) == "0-1 1-0 0-2 2-0 1-2 2-1 0-1 0-2 1-2");
  CHECK(Schedule(plan).at(6).opening == 1);
}

}  // namespace
}  // namespace amazons::test
