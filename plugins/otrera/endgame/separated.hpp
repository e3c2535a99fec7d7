// Counts each side's remaining moves once the sides are separated, which means that no empty square
// can be reached by both.
#pragma once

#include "endgame/filler.hpp"

namespace otrera {

// Empty squares that only one side can reach, with the amazons that can.
struct OwnRegion {
  Side side;
  Square amazon;  // One of them.
  bool has_blockers;
  Filling filling;
};

// `effort` is the limit for each region.
std::vector<OwnRegion> count_own_regions(const Position& position, Filler& filler,
                                         std::int64_t effort);

// The moves that one side can make in its own regions, whatever the other does.
std::vector<Move> fill_own_regions(const Position& position, Side side, Filler& filler,
                                   std::int64_t effort);

// The bounds hold as long as both sides play the fillings that were found.
struct SeparatedCount {
  Filling mover;
  Filling other;
  // True if a blocker, an amazon next to an enemy, may lose moves by keeping that enemy out. The
  // count can then depend on which of the two has to move first.
  bool blockers_matter = false;

  // With that many more moves for the mover. Nothing if the bounds do not decide it.
  std::optional<bool> mover_wins(int extra = 0) const {
    if (mover.at_least + extra > other.at_most) return true;
    return other.at_least >= mover.at_most + extra ? std::optional(false) : std::nullopt;
  }
};

// Returns nothing if the sides are not separated. `effort` is the limit for each region.
std::optional<SeparatedCount> count_separated(const Position& position, Filler& filler,
                                              std::int64_t effort);

}  // namespace otrera
