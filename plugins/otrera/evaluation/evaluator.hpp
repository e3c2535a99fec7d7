// All that a search knows about positions. Each thread needs its own.
#pragma once

#include "endgame/walled.hpp"
#include "evaluation/weights.hpp"

namespace otrera {

struct Choice {
  Move move;
  float chance;
};

struct Appraisal {
  Forecast forecast;
  bool settled;  // It was counted, not guessed, so there is nothing to search.
};

int empty_squares(const Bitboards& board);

// If both sides make the moves that they are sure of.
Forecast forecast_of(const WalledCount& count);

// If not, Otrera goes by territory alone.
bool nets_know(const Position& position);

// The base of the policy, and then the steps (for kNoMove) or the arrows that can follow it.
void list_choices(const Position& position, Move base, std::vector<Move>& moves);

class Evaluator {
 public:
  // `board` is any position of the game.
  Evaluator(const Weights& weights, const Position& board,
            const Kernels& kernels = all_kernels().front());

  Appraisal appraise(const Position& position);

  // The steps that can follow kNoMove, or the arrows of a step, the likeliest first. Valid until
  // the next call. A sharpness under 1 evens the chances out.
  std::span<const Choice> choices_after(const Position& position, Move base, float sharpness = 1);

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
  std::vector<Choice> choices_;
};

}  // namespace otrera
