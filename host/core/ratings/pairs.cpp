#include "core/ratings/pairs.hpp"

#include <algorithm>

namespace amazons::host {

namespace {

double variance_of_mean(const PairCounts& pairs, double weight) {
  // Pairs that all came out alike do not show that there is no noise: add half a pair each way.
  const double prior = std::ranges::count(pairs, 0) >= 2 ? 0.5 : 0;
  const double lost = weight * static_cast<double>(pairs[0]) + prior;
  const auto split = weight * static_cast<double>(pairs[1]);
  const double won = weight * static_cast<double>(pairs[2]) + prior;
  const double count = lost + split + won;
  const double mean = (split / 2 + won) / count;
  return ((split / 4 + won) / count - mean * mean) / count;
}

// A sweep would be infinite, so half a game is added each way. Its interval has only one end,
// Wilson's, and the error reaches down to that.
Rating sweep_of(double games) {
  const double elo = elo_of((games + 0.5) / (games + 1));
  return {elo, elo - elo_of(games / (games + kDeviationsFor95 * kDeviationsFor95))};
}

}  // namespace

Rating elo_difference(std::size_t wins, std::size_t losses, const PairCounts& pairs,
                      double weight) {
  const auto games = weight * static_cast<double>(wins + losses);
  if (games > 0 && (wins == 0 || losses == 0)) {
    const Rating sweep = sweep_of(games);
    return {wins > 0 ? sweep.elo : -sweep.elo, sweep.error};
  }
  const double score = games == 0 ? 0.5 : weight * static_cast<double>(wins) / games;
  const double reach = kDeviationsFor95 * std::sqrt(variance_of_mean(pairs, weight));
  // The interval is fastchess's, but stops short of the ends of the scale, where Elo is infinite.
  const double edge = std::min(0.025, 0.5 / (games + 1));
  const double width =
      elo_of(std::min(score + reach, 1 - edge)) - elo_of(std::max(score - reach, edge));
  // Cut short, it can be too narrow. Wilson's is the smaller of the two in every other case.
  const double wilson = 2 * kEloPerLogOdds * std::asinh(reach / (2 * score * (1 - score)));
  return {elo_of(score), std::max(width / 2, wilson)};
}

}  // namespace amazons::host
