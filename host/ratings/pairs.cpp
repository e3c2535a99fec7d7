#include "ratings/pairs.hpp"

#include <algorithm>

namespace amazons::host {

namespace {

double variance_of_mean(const PairCounts& pairs) {
  // Pairs that all came out alike do not show that there is no noise: add half a pair each way.
  const double prior = std::ranges::count(pairs, 0) >= 2 ? 0.5 : 0;
  const double lost = static_cast<double>(pairs[0]) + prior;
  const auto split = static_cast<double>(pairs[1]);
  const double won = static_cast<double>(pairs[2]) + prior;
  const double count = lost + split + won;
  const double mean = (split / 2 + won) / count;
  return ((split / 4 + won) / count - mean * mean) / count;
}

}  // namespace

Rating elo_difference(std::size_t wins, std::size_t losses, const PairCounts& pairs) {
  const double prior = wins == 0 || losses == 0 ? 0.5 : 0;  // A sweep would be infinite.
  const double score =
      (static_cast<double>(wins) + prior) / (static_cast<double>(wins + losses) + 2 * prior);
  const double reach = kDeviationsFor95 * std::sqrt(variance_of_mean(pairs));
  if (score - reach > 0 && score + reach < 1) {
    return {elo_of(score), (elo_of(score + reach) - elo_of(score - reach)) / 2};
  }
  // The interval runs off the scale, so it is converted by the slope at the score.
  return {elo_of(score), reach * kEloPerLogOdds / (score * (1 - score))};
}

}  // namespace amazons::host
