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

// How a side that moves second makes sure of more moves than the enemy has.
struct Plan {
  SquareSet defenders = 0;  // They make this many moves in the side's own squares.
  SquareSet own = 0;
  int moves = 0;
  // One amazon of each of these groups steps into the enemy's area. A group may be empty.
  std::array<SquareSet, 2> steps = {};
};

class Bounds {
 public:
  // `effort` is the Filler's for each region.
  Bounds(const SmallBoard& board, Filler& filler, std::int64_t effort = 500)
      : board_(board), filler_(filler), effort_(effort) {}

  const SmallBoard& board() const { return board_; }

  // These return false if counting does not decide it.
  bool mover_wins(const Endgame& game);
  bool mover_loses(const Endgame& game) {
    return mover_loses(game, board_.flood(game.mover, game.empty));
  }
  bool mover_loses(const Endgame& game, SquareSet area);  // The squares that the mover can reach.

  // The other side's, if the mover loses by counting.
  std::optional<Plan> plan_against(const Endgame& game);

  // A quick limit on what counting can score for a side with this many squares of its own, and this
  // many steps into the enemy's area.
  static int most_score(int own_squares, int steps, bool moves_first) {
    return own_squares + 2 * (moves_first ? std::min(3, (steps + 2) / 3) : std::min(2, steps / 3));
  }

  // The same game, with dead squares dropped and regions of one colour turned into spare moves, if
  // they can be counted exactly. Such a region is a whole number in combinatorial game theory, so
  // the two sides' moves cancel, even in zugzwang.
  Endgame simplified(const Endgame& game) {
    return simplified(game, [](SquareSet, int) {});
  }
  // It tells `on_drop` of each region that it drops, and of the number of moves in it.
  template <class OnDrop>
  Endgame simplified(Endgame game, OnDrop on_drop);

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
  SquareSet first_of_two_steps(SquareSet amazons, SquareSet empty) const;
  std::optional<SquareSet> defenders_to_outlast(SquareSet amazons, SquareSet empty,
                                                SquareSet enemy_area, int needed, bool first);

  static constexpr int kCacheBits = 13;

  const SmallBoard& board_;
  Filler& filler_;
  std::int64_t effort_;
  std::vector<CachedCount> cache_ = std::vector<CachedCount>(std::size_t{1} << kCacheBits);
};

template <class OnDrop>
Endgame Bounds::simplified(Endgame game, OnDrop on_drop) {
  const SquareSet squares = game.mover | game.other | game.empty;
  SquareSet kept = 0;
  for (SquareSet amazons = game.mover | game.other; amazons != 0;) {
    const SquareSet first = square_bit(std::countr_zero(amazons));
    const SquareSet region = first | board_.flood(first, squares);
    amazons &= ~region;
    if ((region & game.empty) == 0 || (region & game.mover) == 0 || (region & game.other) == 0) {
      const CachedCount& count = count_region(region & ~game.empty, region & game.empty, false);
      if (count.at_least == count.at_most) {
        game.spare += (region & game.mover) != 0 ? count.at_least : -count.at_least;
        on_drop(region, count.at_least);
        continue;
      }
    }
    kept |= region;
  }
  return {game.mover & kept, game.other & kept, game.empty & kept, game.spare};
}

}  // namespace otrera
