// The positions from which the games of a training start.
#pragma once

#include <amazons/random.hpp>

#include "kernels/board.hpp"

namespace otrera {

// A crowded board or a roomy one, after up to four random moves.
Position random_opening(bool crowded, amazons::Random& random);

}  // namespace otrera
