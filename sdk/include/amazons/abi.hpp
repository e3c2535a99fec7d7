// Converts between the C++ types and those of the C ABI.
#pragma once

#include "amazons/plugin.h"
#include "amazons/position.hpp"

namespace amazons {

constexpr amazons_move to_abi(Move move) {
  return {{move.from.x, move.from.y}, {move.to.x, move.to.y}, {move.arrow.x, move.arrow.y}};
}

constexpr Move from_abi(amazons_move move) {
  return {{move.from.x, move.from.y}, {move.to.x, move.to.y}, {move.arrow.x, move.arrow.y}};
}

}  // namespace amazons
