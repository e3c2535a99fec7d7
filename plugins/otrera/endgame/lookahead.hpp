// Estimates how hard it is to prove that the mover loses, by adding up the estimates for the best
// answer to each of its moves. That tells much better than one estimate which proof is the smaller.
#pragma once

#include <functional>

#include "endgame/move_list.hpp"

namespace otrera {

class Lookahead {
 public:
  // The cost of the game after an answer.
  using CostOfAnswer = std::function<float(const Endgame&, const Candidate&)>;

  // `count_nodes` is called often, and may throw.
  Lookahead(Bounds& bounds, std::function<void(std::size_t)> count_nodes)
      : bounds_(bounds), count_nodes_(std::move(count_nodes)) {}

  // It looks at the mover's best `moves_in_full` moves, and at ever fewer of the rest. The result
  // is infinite if it would pass `limit`, or if the mover is seen to win.
  float proof_cost(const Endgame& game, std::size_t moves_in_full, float limit,
                   const CostOfAnswer& cost_of_answer);

 private:
  bool list_and_win(MoveList& moves, const Endgame& game);

  Bounds& bounds_;
  std::function<void(std::size_t)> count_nodes_;
  MoveList moves_;
  MoveList answers_;
};

}  // namespace otrera
