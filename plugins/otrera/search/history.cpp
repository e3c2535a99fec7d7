#include "search/history.hpp"

#include <algorithm>

namespace otrera {

namespace {

// These were fitted to recorded searches, and then tuned in games.
constexpr std::array kLearningRates{0.22F, 0.13F, 0.18F, 0.25F};  // By context.
constexpr float kExtraRateAtFirst = 2.7F;
constexpr float kShrinkage = 0.027F;
constexpr float kBonusKept = 0.68F;
constexpr float kUpdatesKept = 0.5F;
constexpr float kRateForArrows = 0.8F;  // The policy ranks them better than it ranks steps.
// No bonus is looked up for a move whose score is this far below the best.
constexpr float kHopelessGap = 7;

constexpr int kSquareBits = 12;

std::uint64_t code_of(Square square) { return square.y % 64 * 64 + square.x; }

// Which of the nine squares around this one are open.
std::uint64_t window_at(const Board& board, Square square) {
  const auto three = [&](int y) -> std::uint64_t {
    return y < 0 || y >= board.height() ? 0 : board.open()[y] << 1 >> square.x & 7;
  };
  return three(square.y - 1) << 6 | three(square.y) << 3 | three(square.y + 1);
}

}  // namespace

// A move has one entry for each of four contexts, and its bonus is their sum. This class finds them
// for the moves from one square. Those that differ only in their target are near each other.
class History::Contexts {
 public:
  Contexts(const Board& board, Move last, Move move)
      : board_(board), is_arrow_(move.arrow != kNoSquare), origin_(origin_of(move)) {
    const auto side = static_cast<std::uint64_t>(board.position().to_move());
    const auto key = [&](std::uint64_t context, std::uint64_t details) {
      return (details << 4 | context << 2 | (is_arrow_ ? 2 : 0) | side) * kMultiplier;
    };
    const std::uint64_t origin = code_of(origin_);
    keys_ = {key(0, origin), key(1, 0), key(2, window_at(board, origin_) << kSquareBits | origin),
             key(3, code_of(last.to) << kSquareBits | origin)};
  }

  bool serve(Move move) const { return origin_of(move) == origin_; }

  std::array<std::size_t, kLearningRates.size()> indices_of(Move move) const {
    const Square target = is_arrow_ ? move.arrow : move.to;
    const std::size_t place = target.y * board_.width() + target.x;
    const std::uint64_t window = (window_at(board_, target) << 32) * kMultiplier;
    const auto index = [&](std::uint64_t key) -> std::size_t {
      return ((key >> (64 - kIndexBits)) + place) % (std::size_t{1} << kIndexBits);
    };
    return {index(keys_[0]), index(keys_[1] + window), index(keys_[2] + window), index(keys_[3])};
  }

 private:
  static constexpr std::uint64_t kMultiplier = 0x9e3779b97f4a7c15;

  Square origin_of(Move move) const { return is_arrow_ ? move.to : move.from; }

  const Board& board_;
  bool is_arrow_;
  Square origin_;
  std::array<std::uint64_t, kLearningRates.size()> keys_;
};

void History::add_bonuses(const Board& board, Move last, std::span<const Move> siblings,
                          float* scores) const {
  const float least = *std::max_element(scores, scores + siblings.size()) - kHopelessGap;
  for (std::size_t i = 0; i < siblings.size();) {
    const Contexts contexts(board, last, siblings[i]);
    for (; i < siblings.size() && contexts.serve(siblings[i]); ++i) {
      if (scores[i] < least) continue;
      const auto [a, b, c, d] = contexts.indices_of(siblings[i]);
      scores[i] += (bonuses_[a] + bonuses_[b]) + (bonuses_[c] + bonuses_[d]);
    }
  }
}

float History::bonus(const Board& board, Move last, Move move) const {
  float score = 0;
  add_bonuses(board, last, {&move, 1}, &score);
  return score;
}

// This is one step of gradient descent on the cross-entropy.
void History::learn(const Board& board, Move last, Move move, float surprise) {
  const float scale = move.arrow == kNoSquare ? 1 : kRateForArrows;
  const auto indices = Contexts(board, last, move).indices_of(move);
  for (std::size_t context = 0; context < indices.size(); ++context) {
    Shared<float>& bonus = bonuses_[indices[context]];
    const float updates = updates_[indices[context]] + 1;
    const float rate = scale * kLearningRates[context] * (1 + kExtraRateAtFirst / updates);
    updates_[indices[context]].set(updates);
    bonus.set(bonus + rate * (surprise - kShrinkage * bonus));
  }
}

void History::age() {
  for (Shared<float>& bonus : bonuses_) bonus.unshared() *= kBonusKept;
  for (Shared<float>& updates : updates_) updates.unshared() *= kUpdatesKept;
}

}  // namespace otrera
