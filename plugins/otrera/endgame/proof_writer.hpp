// Writes a winning strategy that another program can check. docs/proofs.md has the format.
#pragma once

#include "endgame/proof_threads.hpp"
#include "endgame/region_split.hpp"

namespace otrera {

struct SolvedPosition {
  const Position& position;
  const RegionSplit& split;
  const SmallBoard& board;  // Of the split's active squares.
  const Solution& solution;
};

// To the stream of the options' questions. The threads find the winner's moves again, mostly in
// their table. Throws ProofStopped or std::runtime_error.
void write_proof(const SolvedPosition& solved, const SolverOptions& options, ProofThreads& threads);

}  // namespace otrera
