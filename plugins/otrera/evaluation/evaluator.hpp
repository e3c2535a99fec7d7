// Gives the search a value and a policy for any position, from the nets if they support the board.
// Each thread needs its own Evaluator.
#pragma once

#include "endgame/separated.hpp"
#include "evaluation/weights.hpp"

namespace otrera {

struct PolicyMove {
  Move move;
  float prior;
};

struct Evaluation {
  Value value;
  bool exact;  // The value was counted, not estimated, so there is nothing to search.
};

int empty_squares(const Bitboards& board);

// The value if each side makes as many moves as its lower bound.
Value value_of(const SeparatedCount& count);

// Whether the board's size and amazons are within the nets' limits. If not, Otrera evaluates by
// territory.
bool nets_support(const Position& position);

// Sets `moves` to `base`, followed by the moves that extend it: every step if `base` is kNoMove, or
// every arrow if it is a step.
void list_policy_moves(const Position& position, Move base, std::vector<Move>& moves);

class Evaluator {
 public:
  // `board` is any position of the game.
  Evaluator(const Weights& weights, const Position& board,
            const Kernels& kernels = all_kernels().front());

  Evaluation evaluate(const Position& position);

  // Returns the steps (after kNoMove) or the arrows (after a step) with their priors, the highest
  // first. The result is valid until the next call. An inverse temperature under 1 flattens the
  // priors.
  std::span<const PolicyMove> policy_after(const Position& position, Move base,
                                           float inverse_temperature = 1);

  // The positions that it has evaluated, by either net.
  std::int64_t nodes() const { return nodes_; }
  void count_node() { ++nodes_; }

 private:
  void score_by_territory(const Bitboards& board);

  const Weights& weights_;
  const Kernels& kernels_;
  bool uses_nets_;
  std::int64_t nodes_ = 0;
  Filler filler_;
  Graph graph_;
  Activations layers_;
  std::vector<Move> moves_;
  std::vector<float> scores_;
  std::vector<Leads> leads_;
  std::vector<PolicyMove> policy_;
};

}  // namespace otrera
