// A net as the engine runs it, in 16-bit integers.
#pragma once

#include <array>
#include <vector>

#include "kernels/layout.hpp"

namespace otrera {

struct alignas(64) ShortRow : std::array<std::int16_t, kWidth> {};

// Two rows of a matrix hold two inputs' weights, which are side by side for each output, as vector
// units want them.
struct QuantisedNet : NetShape {
  std::vector<ShortRow> weights;
};

// Room for the activations. It must begin as zeros.
struct ShortLayers {
  using Squares = std::array<ShortRow, kNoNeighbour + 1>;
  using Amazons = std::array<ShortRow, kNoAmazon + 1>;

  Squares squares;
  Squares square_messages;
  Squares hidden;
  std::array<std::array<ShortRow, 4>, kNoNeighbour + 1> lines;  // By direction.
  std::array<std::array<ShortRow, 4>, kBothSidesAmazons> amazons;
  Amazons amazon_messages;
};

using NetOutputs = std::array<float, 2>;

// What the policy has found out about a square. A position has one for each, rank by rank.
using SquareKey = std::array<std::int8_t, kKeyWidth>;

}  // namespace otrera
