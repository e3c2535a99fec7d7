// Two games on one opening are not independent, so a match's error comes from its pairs.
#pragma once

#include <array>
#include <cstddef>

#include "core/ratings/elo.hpp"

namespace amazons::host {

// Both lost, split, both won.
using PairCounts = std::array<std::size_t, 3>;
inline constexpr std::array kPairScores{0.0, 0.5, 1.0};

// `wins` and `losses` count all games, also those of half pairs. Always finite. Each game is worth
// `weight` of one as evidence.
Rating elo_difference(std::size_t wins, std::size_t losses, const PairCounts& pairs,
                      double weight = 1);

}  // namespace amazons::host
