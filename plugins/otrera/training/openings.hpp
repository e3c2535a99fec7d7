// The positions from which the games of a training start.
#pragma once

#include <amazons/random.hpp>

#include "evaluation/nets.hpp"

namespace otrera {

// A board of this kind, after up to four random moves.
Position random_opening(BoardKind kind, amazons::Random& random);

}  // namespace otrera
