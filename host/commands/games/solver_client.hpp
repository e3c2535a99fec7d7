// Asks Otrera's solver, or an engine with the same options, about one position.
#pragma once

#include "players/engine_client.hpp"

namespace amazons::host {

struct SolverRequest {
  Milliseconds time;
  bool all_moves = false;
  bool margin = false;
  std::optional<fs::path> checkpoint = std::nullopt;
  ByteSink take_proof = nullptr;  // It is called on another thread.
  std::string proof_from = {};    // The moves to a checkpoint of the proof.
};

// What has not been found is missing.
struct SolverAnswer {
  std::optional<Side> winner = std::nullopt;
  std::optional<Move> move = std::nullopt;
  std::optional<std::vector<Move>> winning_moves = std::nullopt;
  std::optional<std::int64_t> margin = std::nullopt;
  bool is_proof_whole = false;
};

// It prints its progress. Throws what EngineClient and `take_proof` throw.
SolverAnswer ask_solver(const BuiltBot& engine, const Game& game, const SolverRequest& request);

}  // namespace amazons::host
