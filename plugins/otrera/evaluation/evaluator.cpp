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

float openness(const Board& board) {
  return static_cast<float>(board.empty_squares()) /
         static_cast<float>(board.width() * board.height());
}

// For a board that the nets support.
std::uint64_t hash_of(const Board& board) {
  std::uint64_t hash = board.width();
  for (int y = 0; y < board.height(); ++y) {
    hash = (hash ^ (board.open()[y] | board.mover()[y] << 16 | board.other()[y] << 32)) *
           0x9e3779b97f4a7c15;
    hash ^= hash >> 29;
  }
  return hash * 0xbf58476d1ce4e5b9;
}

}  // namespace

Value value_of(const SeparatedCount& count) {
  const float lead =
      static_cast<float>(count.mover.at_least - count.other.at_least) - 0.5F;  // A tie loses.
  return {lead, lead > 0 ? 1.0F : -1.0F};
}

bool nets_support(const Position& position) {
  return std::max(position.width(), position.height()) <= kNetBoardSize &&
         count_amazons(position, Side::white) <= kNetAmazons &&
         count_amazons(position, Side::black) <= kNetAmazons;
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

Evaluator::Evaluator(const Nets& nets, const Position& board, const Kernels& kernels)
    : nets_(nets), kernels_(kernels), uses_nets_(nets_support(board)) {}

Evaluation Evaluator::evaluate(const Board& board) {
  ++nodes_;
  if (uses_nets_) return evaluate_by_net(board);
  if (const auto counted = count_if_separated(board)) return *counted;
  moves_.assign(1, kNoMove);
  score_by_territory(board);
  const float lead = scores_[0] + kTempoWhenOpen * openness(board);
  return {{lead, std::tanh(lead / kDecisiveLead)}, false};
}

Evaluation Evaluator::evaluate_by_net(const Board& board) {
  const std::uint64_t hash = hash_of(board);
  CachedValue& cached = cache_[hash >> (64 - kCacheBits)];
  if (cached.hash != hash) {
    kernels_.build_graph(board, *graph_);
    if (const auto counted = graph_->contested == 0 ? count_if_separated(board) : std::nullopt)
      return *counted;
    cached = {hash, value_from(kernels_.run_value_net(nets_.value, *graph_, *layers_), *graph_)};
  }
  return {cached.value, false};
}

std::optional<Evaluation> Evaluator::count_if_separated(const Board& board) {
  const auto count = count_separated(board.position(), filler_, kEffortToCount);
  if (!count || (count->blockers_matter && count->mover.at_most > 0)) return std::nullopt;
  return Evaluation{value_of(*count), true};
}

// Queen distance says who holds a square now, and king distance who is likely to in the end.
void Evaluator::score_by_territory(const Board& board) {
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

void Evaluator::score_steps(const Board& board, std::span<const Move> steps) {
  kernels_.build_graph(board, *graph_);
  kernels_.score_steps(nets_.policy, board, *graph_, *layers_, steps, keys_.data(), scores_.data());
  hash_of_keys_ = hash_of(board);
}

std::span<const SquareKey> Evaluator::keys_of(const Board& board) {
  if (hash_of_keys_ != hash_of(board)) score_steps(board, {});
  return std::span(keys_).first(static_cast<std::size_t>(board.width()) * board.height());
}

std::span<const PolicyMove> Evaluator::policy_after(const Board& board, Move base,
                                                    float inverse_temperature,
                                                    const PolicyBonus& bonus,
                                                    const SquareKey* keys) {
  list_policy_moves(board.position(), base, moves_);
  const std::size_t count = moves_.size() - 1;
  nodes_ += static_cast<std::int64_t>(count);
  if (count == 0) return {};
  if (scores_.size() <= count) scores_.resize(count + 1);
  if (uses_nets_ && base == kNoMove) {
    score_steps(board, moves_);
  } else if (uses_nets_) {
    kernels_.score_arrows(nets_.policy, board, moves_,
                          keys != nullptr ? keys : keys_of(board).data(), scores_.data());
  } else {
    score_by_territory(board);
    for (float& score : scores_) score /= kSquaresPerLogOdds;
  }
  if (policy_.size() < count) {
    policy_.resize(count);
    order_.resize(count);
    priors_.resize(count + kBatch);
  }
  std::copy_n(&scores_[1], count, priors_.begin());
  if (bonus) bonus(std::span(moves_).subspan(1), priors_.data());
  kernels_.rank_scores({priors_.data(), count}, inverse_temperature, order_.data());
  for (std::size_t i = 0; i < count; ++i)
    policy_[i] = {moves_[order_[i] + 1], priors_[i], scores_[order_[i] + 1]};
  return {policy_.data(), count};
}

}  // namespace otrera
