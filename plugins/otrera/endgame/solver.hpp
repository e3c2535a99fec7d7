// Proves who wins, by a depth-first search of the regions that hold both colours.
#pragma once

#include <functional>
#include <iosfwd>
#include <optional>
#include <string>

#include "endgame/filler.hpp"
#include "endgame/proof_search.hpp"

namespace otrera {

// What to find out besides the winner.
struct Questions {
  bool all_moves = false;
  bool margin = false;
  std::ostream* proof = nullptr;
  // The moves to a checkpoint of an earlier proof, which this one goes on from.
  std::vector<MoveOrPass> proof_from = {};
};

// An answer is missing if the solver was stopped before it, or could not count a region exactly.
struct Solution {
  bool mover_wins;
  std::optional<Move> move = std::nullopt;  // A winning move, if the mover wins.
  std::optional<std::vector<Move>> winning_moves = std::nullopt;
  // The most spare moves that the loser can be given, and still lose.
  std::optional<int> margin = std::nullopt;
  bool is_proof_written = false;
};

// A move that it is at, and its place among those of its position.
struct ProofStep {
  MoveOrPass move;
  std::size_t number;
  std::size_t moves;
};

struct SolverOptions {
  std::size_t table_bytes;
  // Called now and then, with the number of nodes searched since the last call.
  std::function<bool(std::int64_t)> should_stop;
  std::optional<Move> preferred_move = std::nullopt;  // The solver tries this move first.
  std::vector<Guide> guides = {Guide()};              // One for each thread.
  std::function<void(const std::vector<ProofStep>&)> on_progress = nullptr;
  std::uint64_t salt = 0;       // For the hashes, so that a second run can check the first.
  std::string checkpoint = {};  // A file that it goes on from, and keeps up to date.
  Questions questions = {};

  // The part of `table_bytes` that is for the positions of a written proof.
  std::size_t writer_bytes() const { return questions.proof != nullptr ? table_bytes / 8 : 0; }
};

// The empty squares that both sides can reach, which is what makes a proof hard.
int contested_squares(const Position& position);

// Returns nothing if it was stopped, if the sides are not separated and the regions that hold both
// colours have over 64 squares, or if the result depends on a region that could not be counted
// exactly.
std::optional<Solution> solve(const Position& position, const SolverOptions& options);

}  // namespace otrera
