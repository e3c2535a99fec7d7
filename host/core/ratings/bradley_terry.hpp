#pragma once

#include <cstdint>
#include <vector>

#include "core/ratings/elo.hpp"

namespace amazons::host {

// wins[i][j] is how often i beat j.
using WinTable = std::vector<std::vector<std::uint32_t>>;

// The likeliest ratings under a weak prior, which keeps sweeps and unconnected players finite. They
// average zero, and an error is that of the distance from the average. If `distinct` is given, two
// players' games are worth only as many as it has of them.
std::vector<Rating> bradley_terry(const WinTable& wins, const WinTable* distinct = nullptr);

}  // namespace amazons::host
