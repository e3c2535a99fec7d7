// Splits a position into the active regions, which hold both colours, and all the others, in which
// the moves are only counted.
#pragma once

#include "endgame/filler.hpp"
#include "endgame/small_board.hpp"

namespace otrera {

struct RegionSplit {
  struct Counted {
    Region region;
    bool is_movers;
    Filling filling;
  };

  static constexpr std::int64_t kEffort = 100'000;  // The Filler's, for each region.

  RegionSplit(const Position& position, Filler& filler);

  bool fits_small_board() const { return active_squares.size() <= SmallBoard::kMaxSquares; }

  std::vector<GridIndex> active_squares;
  std::vector<Counted> counted;
  // Bounds on the mover's moves in those, less the other side's.
  int min_spare = 0;
  int max_spare = 0;
  std::optional<Move> spare_move;
};

}  // namespace otrera
