// Gives the search a value and a policy for any position, from the nets if they support the board.
// Each thread needs its own Evaluator.
#pragma once

#include <functional>

#include "endgame/separated.hpp"
#include "evaluation/nets.hpp"
#include "evaluation/value.hpp"

namespace otrera {

struct PolicyMove {
  Move move;
  float prior;
  float score;  // The policy's own, in log odds against its siblings, before any bonus.
};

// Adds to the scores of some sibling moves.
using PolicyBonus = std::function<void(std::span<const Move>, float* scores)>;

struct Evaluation {
  Value value;
  bool exact;  // The value was counted, not estimated, so there is nothing to search.
};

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
  Evaluator(const Nets& nets, const Position& board,
            const Kernels& kernels = all_kernels().front());

  Evaluation evaluate(const Board& board);

  // Returns the steps (after kNoMove) or the arrows (after a step) with their priors, the highest
  // first. The result is valid until the next call. An inverse temperature under 1 flattens the
  // priors. With the board's keys, arrows take far less time.
  std::span<const PolicyMove> policy_after(const Board& board, Move base,
                                           float inverse_temperature = 1,
                                           const PolicyBonus& bonus = nullptr,
                                           const SquareKey* keys = nullptr);

  // For a board that the nets support. It takes no time if the board's steps were the last to be
  // scored. The result is valid until the next call.
  std::span<const SquareKey> keys_of(const Board& board);

  // The positions that it has evaluated, by either net.
  std::int64_t nodes() const { return nodes_; }
  bool uses_nets() const { return uses_nets_; }
  void count_node() { ++nodes_; }

 private:
  struct CachedValue {
    std::uint64_t hash = 0;
    Value value = {};
  };

  Evaluation evaluate_by_net(const Board& board);
  std::optional<Evaluation> count_if_separated(const Board& board);
  void score_steps(const Board& board, std::span<const Move> steps);
  void score_by_territory(const Board& board);

  static constexpr int kCacheBits = 14;

  const Nets& nets_;
  const Kernels& kernels_;
  bool uses_nets_;
  std::int64_t nodes_ = 0;
  Filler filler_;
  std::unique_ptr<Graph> graph_ = std::make_unique<Graph>();
  std::unique_ptr<ShortLayers> layers_ = std::make_unique<ShortLayers>();
  // The tree reaches many positions by several orders of moves.
  std::vector<CachedValue> cache_ = std::vector<CachedValue>(std::size_t{1} << kCacheBits);
  std::array<SquareKey, kNetSquares> keys_{};
  std::uint64_t hash_of_keys_ = 0;
  std::vector<std::int32_t> order_;
  std::vector<Move> moves_;
  std::vector<float> scores_;
  std::vector<float> priors_;
  std::vector<Leads> leads_;
  std::vector<PolicyMove> policy_;
};

}  // namespace otrera
