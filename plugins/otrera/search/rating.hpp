// The Rating option: a level between the rows of a measured table, chosen anew for each move.
#pragma once

#include <cstdint>

#include "kernels/board.hpp"
#include "search/levels.hpp"

namespace otrera {

inline constexpr int kLowestRating = 200;
inline constexpr int kHighestRating = 2800;

// Like a person, it looks further at some moves than at others.
Level level_for_move(int rating, const Position& position, std::uint64_t seed);

}  // namespace otrera
