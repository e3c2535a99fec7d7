#include "endgame/small_board.hpp"

#include <algorithm>
#include <ranges>

namespace otrera {

namespace {

SquareSet set_at(const std::vector<GridIndex>& sorted, GridIndex index) {
  const auto found = std::ranges::lower_bound(sorted, index);
  return found != sorted.end() && *found == index ? SquareSet{1} << (found - sorted.begin()) : 0;
}

}  // namespace

SmallBoard::SmallBoard(std::vector<GridIndex> indices)
    : indices_(std::move(indices)),
      bytes_(indices_.size() <= 32 ? 4 : 8),
      seen_by_byte_(indices_.size() * bytes_) {
  std::ranges::sort(indices_);
  for (int square = 0; square < std::ssize(indices_); ++square) {
    trace_lines(square);
    SquareSet neighbours = 0;
    for (const int direction : kDirections)
      neighbours |= set_at(indices_, grid_index(square) + direction);
    auto& table = around_by_byte_[square / 8];
    const int bit = 1 << square % 8;
    for (int lower = 0; lower < bit; ++lower) table[bit | lower] = table[lower] | neighbours;
  }
  if (!indices_.empty()) find_symmetries();
}

void SmallBoard::find_symmetries() {
  const auto [left, right] = std::ranges::minmax(
      indices_ | std::views::transform([](GridIndex index) -> int { return square_of(index).x; }));
  const int bottom = square_of(indices_.front()).y;
  const int top = square_of(indices_.back()).y;
  const int kinds = right - left == top - bottom ? 8 : 4;
  for (int kind = 1; kind < kinds; ++kind) {
    Symmetry image{};
    SquareSet images = 0;
    for (std::size_t square = 0; square < indices_.size(); ++square) {
      const Square at = square_of(indices_[square]);
      int x = (kind & 1) != 0 ? right - at.x : at.x - left;
      int y = (kind & 2) != 0 ? top - at.y : at.y - bottom;
      if ((kind & 4) != 0) std::swap(x, y);
      const SquareSet found = set_at(indices_, index_of({left + x, bottom + y}));
      image[square] = static_cast<std::int8_t>(std::countr_zero(found));
      images |= found;
    }
    if (popcount(images) == std::ssize(indices_)) symmetries_.push_back(image);
  }
}

void SmallBoard::trace_lines(int from) {
  SquareSet lines = 0;
  std::array<SquareSet, kMaxSquares> behind{};
  for (const int direction : kDirections) {
    SquareSet passed = 0;
    for (GridIndex at = grid_index(from) + direction; const SquareSet next = set_at(indices_, at);
         at += direction) {
      for_each_in(passed, [&](int nearer) { behind[nearer] |= next; });
      passed |= next;
    }
    lines |= passed;
  }
  for (std::size_t byte = 0; byte < bytes_; ++byte) {
    ByByte& seen = seen_by_byte_[from * bytes_ + byte];
    seen.back() = lines;
    for (unsigned empty = seen.size() - 1; empty-- > 0;)
      seen[empty] = seen[empty | (empty + 1)] & ~behind[8 * byte + std::countr_one(empty)];
  }
}

std::vector<GridIndex> SmallBoard::grid_indices(SquareSet set) const {
  std::vector<GridIndex> indices;
  for_each_in(set, [&](int square) { indices.push_back(grid_index(square)); });
  return indices;
}

SquareSet SmallBoard::where(const Grid& grid, Cell cell) const {
  SquareSet set = 0;
  for (int square = 0; square < std::ssize(indices_); ++square) {
    if (grid[grid_index(square)] == cell) set |= square_bit(square);
  }
  return set;
}

}  // namespace otrera
