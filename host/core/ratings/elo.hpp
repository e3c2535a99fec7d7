#pragma once

#include <cmath>
#include <numbers>

namespace amazons::host {

inline constexpr double kEloPerLogOdds = 400 / std::numbers::ln10;
inline constexpr double kDeviationsFor95 = 1.959963984540054;

struct Rating {
  double elo = 0;
  double error = 0;  // Half the width of the 95% interval.
};

inline double elo_of(double score) { return kEloPerLogOdds * std::log(score / (1 - score)); }
inline double score_of(double elo) { return 1 / (1 + std::exp(-elo / kEloPerLogOdds)); }

}  // namespace amazons::host
