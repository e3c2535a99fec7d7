// Move ordering for the solver: estimates of how hard it is to prove that the mover loses. The
// solver first tries the moves that leave its opponent the lowest estimate. The weights were fitted
// to the proof sizes of 6x6 endings, in which mobility counts for more than territory.
#pragma once

#include "endgame/bounds.hpp"

namespace otrera {

// `area` is every empty square that the mover can reach.
int quick_proof_cost(const SmallBoard& board, const Endgame& game, SquareSet area);

// More accurate, and several times as slow. The two estimates are on different scales, so they
// cannot be compared.
int accurate_proof_cost(const SmallBoard& board, const Endgame& game, SquareSet area);

}  // namespace otrera
