#include "endgame/lookahead.hpp"

#include <cmath>
#include <limits>

namespace otrera {

namespace {

constexpr double kCostPerDoublingOfParts = 70;
constexpr float kTooCostly = std::numeric_limits<float>::infinity();

}  // namespace

float Lookahead::proof_cost(const Endgame& game, std::size_t moves_in_full, float limit,
                            const CostOfAnswer& cost_of_answer) {
  if (list_and_win(moves_, game)) return kTooCostly;
  const SmallBoard& board = bounds_.board();
  const double most = std::exp2(limit / kCostPerDoublingOfParts);
  double size = 1;
  for (std::size_t place = 0, stride = 1; place < moves_.size(); place += stride) {
    stride = std::min(1 + place / moves_in_full, moves_.size() - place);
    const Endgame next = after(game, moves_.at(place).move);
    if (bounds_.mover_wins(next) || list_and_win(answers_, next)) continue;
    if (answers_.size() == 0) return kTooCostly;
    const Candidate answer = answers_.best(board, next);
    size += static_cast<double>(stride) *
            std::exp2(cost_of_answer(next, answer) / kCostPerDoublingOfParts);
    if (size > most) return kTooCostly;
  }
  return static_cast<float>(kCostPerDoublingOfParts * std::log2(size));
}

// Whether a move wins by counting alone. If none does, all are listed.
bool Lookahead::list_and_win(MoveList& moves, const Endgame& game) {
  const bool is_win = moves.fill(bounds_, game, {}).has_value();
  count_nodes_(moves.size());
  return is_win;
}

}  // namespace otrera
