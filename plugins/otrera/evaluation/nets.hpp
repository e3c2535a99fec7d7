// The nets that Otrera plays with, and the boards that each is for.
#pragma once

#include "evaluation/weights_file.hpp"

namespace otrera {

// Weights in the form that the engine runs.
struct Nets {
  explicit Nets(const Weights& weights)
      : value(quantised(weights.value)), policy(quantised(weights.policy)) {}

  QuantisedNet value;
  QuantisedNet policy;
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
