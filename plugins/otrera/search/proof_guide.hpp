// The guesses by which the solver orders its moves. There are none on a board without nets.
#pragma once

#include "endgame/guesses.hpp"
#include "evaluation/evaluator.hpp"

namespace otrera {

inline constexpr std::int64_t kPlayoutsPerPoll = 16;

// It never searches, since that pays only in a proof of many seconds.
Guide guide_by_net(Evaluator& evaluator);

// It has a tree of its own. `board` is any position of the game.
Guide guide_by_search(const Position& board, const Nets& nets, std::size_t tree_bytes);

}  // namespace otrera
