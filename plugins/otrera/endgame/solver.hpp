// Proves who wins, by a depth-first search of the regions that hold both colours.
#pragma once

#include <functional>
#include <optional>

#include "endgame/filler.hpp"

namespace otrera {

struct Proof {
  bool mover_wins;
  std::optional<Move> move = std::nullopt;  // One that wins.
};

struct SolverSetup {
  std::size_t table_bytes;
  // Is told the positions looked at since it was last asked.
  std::function<bool(std::int64_t)> should_stop;
  std::optional<Move> favourite = std::nullopt;  // Is tried first.
};

// The empty squares that both sides can reach, which is what makes a proof hard.
int contested_squares(const Position& position);

// Nothing if it was stopped, or if those regions have over 64 squares.
std::optional<Proof> solve(const Position& position, const SolverSetup& setup);

}  // namespace otrera
