// The inner loops. Each is written once, and compiled for every kind of vector unit; the best that
// this CPU has is chosen at run time.
#pragma once

#include <amazons/position.hpp>
#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>
#include "kernels/quantised_net.hpp"

namespace otrera {

// Sibling moves are evaluated together, one in each lane of a vector.
inline constexpr std::size_t kBatch = 16;

struct alignas(64) MoveCounts : std::array<std::array<std::uint16_t, kBatch>, kMoveCounts> {};

// How far ahead the side that has just moved is.
struct Leads {
  int by_queen;  // In squares reached first.
  int by_king;
  int in_mobility;  // An amazon loses up to three points for having few open neighbours.
};

struct Kernels {
  std::string name;

  // Computes the policy's inputs after each of up to kBatch moves, on a board that the nets
  // support.
  void (*count_after_moves)(const Board&, std::span<const Move>, MoveCounts&);

  // Works on a board of any size.
  void (*leads_after_moves)(const Board&, std::span<const Move>, Leads*);

  // Turns scores into chances that sum to 1, and sorts them, the highest first. `order` gets their
  // old places. There must be room for kBatch more scores.
  void (*rank_scores)(std::span<float> scores, float inverse_temperature, std::int32_t* order);

  void (*build_graph)(const Board&, Graph&);
  NetOutputs (*run_value_net)(const QuantisedNet&, const Graph&, ShortLayers&);
  // The first of the moves is the base: kNoMove before steps, or the bare step before its arrows.
  // The others get scores, in log odds against each other. Arrows need the keys that steps give.
  void (*score_steps)(const QuantisedNet&, const Board&, const Graph&, ShortLayers&,
                      std::span<const Move>, SquareKey* keys, float* scores);
  void (*score_arrows)(const QuantisedNet&, const Board&, std::span<const Move>,
                       const SquareKey* keys, float* scores);
};

// The builds of the kernels that this CPU can run: the fastest first, and the scalar build last.
const std::vector<Kernels>& all_kernels();

}  // namespace otrera
