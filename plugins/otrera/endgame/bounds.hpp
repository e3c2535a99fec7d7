// Decides some endgames without a search, by counting the moves that the enemy cannot prevent.
#pragma once

#include <algorithm>

#include "endgame/filler.hpp"
#include "endgame/small_board.hpp"

namespace otrera {

// The squares that are still in play. Regions of one colour whose moves have been counted exactly
// are reduced to one number.
struct Endgame {
  SquareSet mover = 0;
  SquareSet other = 0;
  SquareSet empty = 0;
  int spare = 0;  // The mover's moves in regions of its own, less the other side's.

  friend bool operator==(const Endgame&, const Endgame&) = default;
};

class Bounds {
 public:
  Bounds(const SmallBoard& board, Filler& filler) : board_(board), filler_(filler) {}

  const SmallBoard& board() const { return board_; }

  // These return false if counting does not decide it.
  bool mover_wins(const Endgame& game);
  bool mover_loses(const Endgame& game) {
    return mover_loses(game, board_.flood(game.mover, game.empty));
  }
  bool mover_loses(const Endgame& game, SquareSet area);  // The squares that the mover can reach.

  // A quick limit on what counting can score for a side with this many squares of its own, and this
  // many steps into the enemy's area.
  static int most_score(int own_squares, int steps, bool moves_first) {
    return own_squares + 2 * (moves_first ? std::min(3, (steps + 2) / 3) : std::min(2, steps / 3));
  }

  // The same game, with dead squares dropped and regions of one colour turned into spare moves, if
  // they can be counted exactly. Such a region is a whole number in combinatorial game theory, so
  // the two sides' moves cancel, even in zugzwang.
  Endgame simplified(Endgame game);

 private:
  struct CachedCount {
    SquareSet amazons = 0;
    SquareSet empty = 0;
    bool blockers = false;
    std::int16_t at_least = 0;
    std::int16_t at_most = 0;
  };

  const CachedCount& count_region(SquareSet amazons, SquareSet empty, bool blockers);
  int safe_moves_if_first(SquareSet amazons, SquareSet empty) const;
  int safe_moves_if_second(SquareSet amazons, SquareSet empty) const;
  bool outlasts(SquareSet amazons, SquareSet empty, SquareSet enemy_area, int needed, bool first);

  static constexpr int kCacheBits = 13;

  const SmallBoard& board_;
  Filler& filler_;
  std::vector<CachedCount> cache_ = std::vector<CachedCount>(std::size_t{1} << kCacheBits);
};

}  // namespace otrera
