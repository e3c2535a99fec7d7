#include "search/history.hpp"

namespace otrera {

namespace {

// These were fitted to recorded searches, and then tuned in games.
constexpr std::array kLearningRates{0.22F, 0.13F, 0.18F, 0.25F};  // By context.
constexpr float kExtraRateAtFirst = 2.7F;
constexpr float kShrinkage = 0.027F;
constexpr float kBonusKept = 0.68F;
constexpr float kUpdatesKept = 0.5F;
constexpr float kRateForArrows = 0.8F;  // The policy ranks them better than it ranks steps.

constexpr int kSquareBits = 12;
constexpr int kWindowBits = 9;

std::uint64_t code_of(Square square) { return square.y % 64 * 64 + square.x; }

// Which of the nine squares around this one are open.
std::uint64_t window_at(const Board& board, Square square) {
  const auto three = [&](int y) -> std::uint64_t {
    return y < 0 || y >= board.height() ? 0 : board.open()[y] << 1 >> square.x & 7;
  };
  return three(square.y - 1) << 6 | three(square.y) << 3 | three(square.y + 1);
}

}  // namespace

std::array<std::size_t, History::kContexts> History::indices(const Board& board, Move last,
                                                             Move move) {
  const bool is_arrow = move.arrow != kNoSquare;
  const Square origin = is_arrow ? move.to : move.from;
  const Square target = is_arrow ? move.arrow : move.to;
  const auto side = static_cast<std::uint64_t>(board.position().to_move());
  const auto index = [&](std::uint64_t context, std::uint64_t details) -> std::size_t {
    const std::uint64_t key =
        (details << kSquareBits | code_of(target)) << 4 | context << 2 | (is_arrow ? 2 : 0) | side;
    return key * 0x9e3779b97f4a7c15 >> (64 - kIndexBits);
  };
  const std::uint64_t window = window_at(board, target);
  const std::uint64_t windows = window_at(board, origin) << kWindowBits | window;
  return {index(0, code_of(origin)), index(1, window),
          index(2, windows << kSquareBits | code_of(origin)),
          index(3, code_of(last.to) << kSquareBits | code_of(origin))};
}

float History::bonus(const Board& board, Move last, Move move) const {
  float sum = 0;
  for (const std::size_t index : indices(board, last, move)) sum += entries_[index].bonus;
  return sum;
}

// This is one step of gradient descent on the cross-entropy.
void History::learn(const Board& board, Move last, Move move, float surprise) {
  const float scale = move.arrow == kNoSquare ? 1 : kRateForArrows;
  const auto all = indices(board, last, move);
  for (std::size_t context = 0; context < kContexts; ++context) {
    Entry& entry = entries_[all[context]];
    const float updates = entry.updates + 1;
    const float rate = scale * kLearningRates[context] * (1 + kExtraRateAtFirst / updates);
    entry.updates.set(updates);
    entry.bonus.set(entry.bonus + rate * (surprise - kShrinkage * entry.bonus));
  }
}

void History::age() {
  for (Entry& entry : entries_) entry = {kBonusKept * entry.bonus, kUpdatesKept * entry.updates};
}

}  // namespace otrera
