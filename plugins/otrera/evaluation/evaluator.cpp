#include "evaluation/evaluator.hpp"

#include <algorithm>
#include <cmath>

namespace otrera {

namespace {

constexpr std::int64_t kEffortToCount = 3000;

// The weights of the territory evaluation, for boards that the nets do not support.
constexpr float kKingShareWhenOpen = 0.6F;
constexpr float kSquaresPerMobilityWhenOpen = 0.7F;
constexpr float kTempoWhenOpen = 3;
constexpr float kSquaresPerLogOdds = 0.8F;
constexpr float kDecisiveLead = 12;

float openness(const Bitboards& board) {
  return static_cast<float>(empty_squares(board)) / static_cast<float>(board.width * board.height);
}

}  // namespace

int empty_squares(const Bitboards& board) {
  int count = 0;
  for (int y = 0; y < board.height; ++y) count += std::popcount(board.open[y]);
  return count;
}

Value value_of(const SeparatedCount& count) {
  const float lead =
      static_cast<float>(count.mover.at_least - count.other.at_least) - 0.5F;  // A tie loses.
  return {lead, lead > 0 ? 1.0F : -1.0F};
}

bool nets_support(const Position& position) {
  bool known = std::max(position.width(), position.height()) <= kNetBoardSize;
  for (const Side side : {Side::white, Side::black}) {
    int amazons = 0;
    position.for_each_amazon(side, [&](Square) { ++amazons; });
    known = known && amazons <= kNetAmazons;
  }
  return known;
}

void list_policy_moves(const Position& position, Move base, std::vector<Move>& moves) {
  moves.assign(1, base);
  if (base == kNoMove) {
    position.for_each_amazon(position.to_move(), [&](Square from) {
      position.for_each_step(from, [&](Square to) { moves.push_back({from, to, kNoSquare}); });
    });
  } else {
    position.for_each_arrow(base.from, base.to,
                            [&](Square arrow) { moves.push_back({base.from, base.to, arrow}); });
  }
}

Evaluator::Evaluator(const Weights& weights, const Position& board, const Kernels& kernels)
    : weights_(weights), kernels_(kernels), uses_nets_(nets_support(board)) {}

Evaluation Evaluator::evaluate(const Position& position) {
  ++nodes_;
  if (uses_nets_) graph_.build(kernels_, position);
  if (!uses_nets_ || graph_.contested == 0) {
    if (const auto separated = count_separated(position, filler_, kEffortToCount);
        separated && (!separated->blockers_matter || separated->mover.at_most == 0)) {
      return {value_of(*separated), true};
    }
  }
  if (uses_nets_) return {run_value_net(kernels_, weights_.value, graph_, layers_), false};
  moves_.assign(1, kNoMove);
  const Bitboards board(position);
  score_by_territory(board);
  const float lead = scores_[0] + kTempoWhenOpen * openness(board);
  return {{lead, std::tanh(lead / kDecisiveLead)}, false};
}

// Queen distance says who holds a square now, and king distance who is likely to in the end.
void Evaluator::score_by_territory(const Bitboards& board) {
  leads_.resize(moves_.size());
  kernels_.leads_after_moves(board, moves_, leads_.data());
  const float open = openness(board);
  scores_.clear();
  for (const auto [by_queen, by_king, in_mobility] : leads_) {
    scores_.push_back(std::lerp(static_cast<float>(by_queen), static_cast<float>(by_king),
                                kKingShareWhenOpen * open) +
                      kSquaresPerMobilityWhenOpen * open * static_cast<float>(in_mobility));
  }
}

std::span<const PolicyMove> Evaluator::policy_after(const Position& position, Move base,
                                                    float inverse_temperature) {
  list_policy_moves(position, base, moves_);
  nodes_ += std::ssize(moves_) - 1;
  const Bitboards board(position);
  if (uses_nets_) {
    run_policy_net(kernels_, base == kNoMove ? weights_.steps : weights_.arrows, board, moves_,
                   scores_);
  } else {
    score_by_territory(board);
    for (float& score : scores_) score /= kSquaresPerLogOdds;
  }

  policy_.clear();
  for (std::size_t i = 1; i < moves_.size(); ++i) policy_.push_back({moves_[i], scores_[i]});
  std::ranges::sort(policy_, std::greater(), &PolicyMove::prior);
  const float best = policy_.empty() ? 0 : policy_.front().prior;
  float total = 0;
  for (PolicyMove& entry : policy_)
    total += entry.prior = std::exp(inverse_temperature * (entry.prior - best));
  for (PolicyMove& entry : policy_) entry.prior /= total;
  return policy_;
}

}  // namespace otrera
