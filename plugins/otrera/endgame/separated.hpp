// Counts each side's remaining moves once the sides are separated, which means that no empty square
// can be reached by both.
#pragma once

#include "endgame/filler.hpp"

namespace otrera {

// The bounds hold as long as both sides play the fillings that were found.
struct SeparatedCount {
  Filling mover;
  Filling other;
  // True if a blocker, an amazon next to an enemy, may lose moves by keeping that enemy out. The
  // count can then depend on which of the two has to move first.
  bool blockers_matter = false;
};

// Returns nothing if the sides are not separated. `effort` is the limit for each region.
std::optional<SeparatedCount> count_separated(const Position& position, Filler& filler,
                                              std::int64_t effort);

}  // namespace otrera
