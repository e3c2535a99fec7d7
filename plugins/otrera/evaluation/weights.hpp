// The weights of the nets, and their file format: a line with the format's version, then the floats
// of Weights in order, little-endian.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "evaluation/policy_net.hpp"
#include "evaluation/value_net.hpp"

namespace otrera {

using PolicyByPhase = std::array<PolicyWeights, kPhases>;

struct Weights {
  ValueWeights value;
  PolicyByPhase steps;
  PolicyByPhase arrows;
};

std::string to_bytes(const Weights& weights);

// Those of version 1 keep their meaning. Both throw std::runtime_error, with the cause.
std::unique_ptr<Weights> weights_from_bytes(std::string_view bytes);
std::unique_ptr<Weights> read_weights(const std::filesystem::path& path);

// Weights in the form that the engine runs.
struct Nets {
  explicit Nets(const Weights& weights) : steps(weights.steps), arrows(weights.arrows) {
    quantise(weights.value, value);
  }

  QuantisedNet value;
  PolicyByPhase steps;
  PolicyByPhase arrows;
};

// Crowded boards have their own weights, since training on them cost strength on the others.
enum class BoardKind : std::uint8_t { roomy, crowded };
inline constexpr std::array kBoardKinds{BoardKind::roomy, BoardKind::crowded};

// Arrows do not count, so the answer stays the same all game.
BoardKind kind_of(const Position& board);
std::string name_of(BoardKind kind);

// The build compiles in weights.bin, crowded_weights.bin and level_weights.bin. Teachers set marks
// by the levels, so the last never changes.
std::string_view roomy_weights_file();
std::string_view crowded_weights_file();
std::string_view level_weights_file();
// Each is unpacked when it is first asked for.
const Nets& best_nets(BoardKind kind);
const Nets& level_nets();

}  // namespace otrera
