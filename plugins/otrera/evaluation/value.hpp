#pragma once

#include <cmath>

#include "kernels/kernels.hpp"

namespace otrera {

// The value of a position, for the side to move.
struct alignas(8) Value {  // So that Clang, too, can load one atomically.
  float lead;     // The expected margin in moves when the game ends. A counted one is never 0.
  float outcome;  // From -1 for a sure loss to 1 for a sure win.

  Value operator-() const { return {-lead, -outcome}; }

  // What the search maximises. The lead still tells moves apart once the outcome is clear.
  float q() const { return outcome + 0.04F * lead; }
};

// The net predicts a correction to the territory count. These constants turn its two outputs into
// squares and into log odds.
inline constexpr float kSquaresPerOutput = 4;
inline constexpr float kLogOddsPerSquare = 0.25F;

inline Value value_from(NetOutputs outputs, const Graph& graph) {
  const float lead = static_cast<float>(graph.territory_lead) + kSquaresPerOutput * outputs[0];
  return {lead, 2 / (1 + std::exp(-kLogOddsPerSquare * lead - outputs[1])) - 1};
}

}  // namespace otrera
