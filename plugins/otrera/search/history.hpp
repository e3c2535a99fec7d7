// The history heuristic. The positions of one tree are much alike, so a move that did better than
// the policy expected in some of them is tried sooner in the others.
#pragma once

#include <span>
#include <vector>

#include "kernels/board.hpp"
#include "search/shared.hpp"

namespace otrera {

// A move here is a step, or the arrow of a step that has not been played yet. `last` is the move
// that led to the board, or kNoMove at the root. Threads may share one.
class History {
 public:
  // Adds each sibling's bonus to its score, in log odds.
  void add_bonuses(const Board& board, Move last, std::span<const Move> siblings,
                   float* scores) const;
  float bonus(const Board& board, Move last, Move move) const;

  // `surprise` is the chance that the move deserved among its siblings, less the one that it had.
  void learn(const Board& board, Move last, Move move, float surprise);

  // Before each search, so that what was learned in earlier positions fades.
  void age();

 private:
  static constexpr int kIndexBits = 15;
  using Table = std::vector<Shared<float>>;

  class Contexts;

  // They are apart, so that the bonuses, which are read far more often, stay in the cache.
  Table bonuses_ = Table(std::size_t{1} << kIndexBits, 0);
  Table updates_ = bonuses_;
};

}  // namespace otrera
