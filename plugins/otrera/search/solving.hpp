// What the solver is asked through Otrera's options, and what it says in words. docs/proofs.md has
// both.
#pragma once

#include <amazons/bot.hpp>

#include "endgame/solver.hpp"

namespace otrera {

// They hold under the option Solve.
struct SolveSettings {
  bool all_moves = false;
  bool margin = false;
  std::string checkpoint = {};
  std::string proof = {};
  std::string proof_from = {};

  bool asks_for_more() const { return all_moves || margin || !proof.empty(); }
};

// It reports its progress, and all answers but the winner and the move.
std::optional<Solution> solve_aloud(const Position& position, SolverOptions options,
                                    const SolveSettings& settings, const amazons::Turn& turn);

// Such as "white:b2=5 black:g7=3-4 contested=9".
std::string describe_regions(const Position& position, Filler& filler);

}  // namespace otrera
