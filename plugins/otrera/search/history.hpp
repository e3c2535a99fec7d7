// The history heuristic. The positions of one tree are much alike, so a move that did better than
// the policy expected in some of them is tried sooner in the others.
#pragma once

#include <vector>

#include "kernels/board.hpp"
#include "search/shared.hpp"

namespace otrera {

// A move here is a step, or the arrow of a step that has not been played yet. `last` is the move
// that led to the board, or kNoMove at the root. Threads may share one.
class History {
 public:
  // What to add to the policy's score, in log odds.
  float bonus(const Board& board, Move last, Move move) const;

  // `surprise` is the chance that the move deserved among its siblings, less the one that it had.
  void learn(const Board& board, Move last, Move move, float surprise);

  // Before each search, so that what was learned in earlier positions fades.
  void age();

 private:
  struct Entry {
    Shared<float> bonus = 0;
    Shared<float> updates = 0;
  };

  // A move has one entry for each of several contexts, and its bonus is their sum.
  static constexpr std::size_t kContexts = 4;
  static constexpr int kIndexBits = 15;

  static std::array<std::size_t, kContexts> indices(const Board& board, Move last, Move move);

  std::vector<Entry> entries_ = std::vector<Entry>(std::size_t{1} << kIndexBits);
};

}  // namespace otrera
