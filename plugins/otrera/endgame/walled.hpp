// Positions in which no empty square can be reached by both sides.
#pragma once

#include "endgame/filler.hpp"

namespace otrera {

// Each side's bounds hold as long as both follow their fillings.
struct WalledCount {
  Filling mover;
  Filling other;
  // An amazon stands next to an enemy, and shutting that door may cost it moves. Who has to move
  // first can then change the count.
  bool doors_matter = false;
};

// Nothing if the sides can still meet. `effort` is for each room.
std::optional<WalledCount> count_walled(const Position& position, Filler& filler,
                                        std::int64_t effort);

}  // namespace otrera
