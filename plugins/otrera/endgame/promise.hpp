// Guesses at how hard it is to prove that the mover loses. The weights were fitted to the sizes of
// proofs of 6x6 endings, in which the mover's freedom counts for more than its territory.
#pragma once

#include "endgame/bounds.hpp"

namespace otrera {

// `area` is all that the mover can reach.
int rough_promise(const SmallBoard& board, const Endgame& game, Set area);

// Better, and several times as slow. Its scale is its own.
int fine_promise(const SmallBoard& board, const Endgame& game, Set area);

}  // namespace otrera
