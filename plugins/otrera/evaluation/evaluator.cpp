#include "evaluation/evaluator.hpp"

#include <algorithm>
#include <cmath>

namespace otrera {

namespace {

constexpr std::int64_t kEffortToCount = 3000;

// For boards that the nets do not know.
constexpr float kKingShareWhenOpen = 0.6F;
constexpr float kSquaresPerFreedomWhenOpen = 0.7F;
constexpr float kTurnsWorthWhenOpen = 3;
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

Forecast forecast_of(const WalledCount& count) {
  const float lead =
      static_cast<float>(count.mover.sure - count.other.sure) - 0.5F;  // A tie loses.
  return {lead, lead > 0 ? 1.0F : -1.0F};
}

bool nets_know(const Position& position) {
  bool known = std::max(position.width(), position.height()) <= kNetBoardSize;
  for (const Side side : {Side::white, Side::black}) {
    int amazons = 0;
    position.for_each_amazon(side, [&](Square) { ++amazons; });
    known = known && amazons <= kNetAmazons;
  }
  return known;
}

void list_choices(const Position& position, Move base, std::vector<Move>& moves) {
  moves.assign(1, base);
  if (base == kNoMove) {
    position.for_each_amazon(position.to_move(), [&](Square from) {
      position.for_each_step(from, [&](Square to) { moves.push_back({from, to, kNowhere}); });
    });
  } else {
    position.for_each_arrow(base.from, base.to,
                            [&](Square arrow) { moves.push_back({base.from, base.to, arrow}); });
  }
}

Evaluator::Evaluator(const Weights& weights, const Position& board, const Kernels& kernels)
    : weights_(weights), kernels_(kernels), uses_nets_(nets_know(board)) {}

Appraisal Evaluator::appraise(const Position& position) {
  ++nodes_;
  if (uses_nets_) graph_.describe(kernels_, position);
  if (!uses_nets_ || graph_.contested == 0) {
    if (const auto walled = count_walled(position, filler_, kEffortToCount);
        walled && (!walled->doors_matter || walled->mover.most == 0)) {
      return {forecast_of(*walled), true};
    }
  }
  if (uses_nets_) return {run_value_net(kernels_, weights_.value, graph_, layers_), false};
  moves_.assign(1, kNoMove);
  const Bitboards board(position);
  score_by_territory(board);
  const float lead = scores_[0] + kTurnsWorthWhenOpen * openness(board);
  return {{lead, std::tanh(lead / kDecisiveLead)}, false};
}

// Queen distance says who holds a square now, and king distance who is likely to in the end.
void Evaluator::score_by_territory(const Bitboards& board) {
  leads_.resize(moves_.size());
  kernels_.leads_after_moves(board, moves_, leads_.data());
  const float open = openness(board);
  scores_.clear();
  for (const auto [by_queen, by_king, in_freedom] : leads_) {
    scores_.push_back(std::lerp(static_cast<float>(by_queen), static_cast<float>(by_king),
                                kKingShareWhenOpen * open) +
                      kSquaresPerFreedomWhenOpen * open * static_cast<float>(in_freedom));
  }
}

std::span<const Choice> Evaluator::choices_after(const Position& position, Move base,
                                                 float sharpness) {
  list_choices(position, base, moves_);
  nodes_ += std::ssize(moves_) - 1;
  const Bitboards board(position);
  if (uses_nets_) {
    run_policy_net(kernels_, base == kNoMove ? weights_.steps : weights_.arrows, board, moves_,
                   scores_);
  } else {
    score_by_territory(board);
    for (float& score : scores_) score /= kSquaresPerLogOdds;
  }

  choices_.clear();
  for (std::size_t i = 1; i < moves_.size(); ++i) choices_.push_back({moves_[i], scores_[i]});
  std::ranges::sort(choices_, std::greater(), &Choice::chance);
  const float best = choices_.empty() ? 0 : choices_.front().chance;
  float total = 0;
  for (Choice& choice : choices_)
    total += choice.chance = std::exp(sharpness * (choice.chance - best));
  for (Choice& choice : choices_) choice.chance /= total;
  return choices_;
}

}  // namespace otrera
