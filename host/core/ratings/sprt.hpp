// The sequential probability ratio test: is the Elo difference elo0 (H0) or elo1 (H1)?
#pragma once

#include <cstdint>
#include <optional>

#include "core/ratings/pairs.hpp"

namespace amazons::host {

struct SprtBounds {
  double elo0 = 0;
  double elo1 = 0;
};

enum class Verdict : std::uint8_t { h0, h1 };

// ln(0.95 / 0.05), for error rates alpha = beta = 0.05.
inline constexpr double kDecisiveLlr = 2.9444389791664403;

double log_likelihood_ratio(const PairCounts& pairs, SprtBounds bounds);

std::optional<Verdict> verdict_of(double llr);

}  // namespace amazons::host
