#include "core/ratings/sprt.hpp"

#include <algorithm>

namespace amazons::host {

namespace {

using Weights = std::array<double, 3>;

// Of the likeliest spread of pairs whose mean is `score`, less a constant. That spread gives
// outcome i the chance share[i] / (1 + t * (kPairScores[i] - score)), for the t that fixes the
// mean.
double log_likelihood(const Weights& counts, double score) {
  double low = -1 / (1 - score);
  double high = 1 / score;
  double t = 0;
  for (int step = 0; step < 60; ++step) {
    double excess = 0;
    for (std::size_t i = 0; i < counts.size(); ++i) {
      excess += counts[i] * (kPairScores[i] - score) / (1 + t * (kPairScores[i] - score));
    }
    (excess > 0 ? low : high) = t;
    t = (low + high) / 2;
  }
  double sum = 0;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    sum -= counts[i] * std::log1p(t * (kPairScores[i] - score));
  }
  return sum;
}

}  // namespace

double log_likelihood_ratio(const PairCounts& pairs, SprtBounds bounds) {
  if (pairs == PairCounts{}) return 0;
  constexpr double kUnseen = 1e-3;  // An outcome that has not come yet is still possible.
  Weights counts{};
  std::ranges::transform(pairs, counts.begin(), [&](std::size_t count) {
    return count == 0 ? kUnseen : static_cast<double>(count);
  });
  return log_likelihood(counts, score_of(bounds.elo1)) -
         log_likelihood(counts, score_of(bounds.elo0));
}

std::optional<Verdict> verdict_of(double llr) {
  if (llr >= kDecisiveLlr) return Verdict::h1;
  if (llr <= -kDecisiveLlr) return Verdict::h0;
  return std::nullopt;
}

}  // namespace amazons::host
