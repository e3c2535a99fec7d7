#include "endgame/small_board.hpp"

#include <algorithm>

namespace otrera {

namespace {

SquareSet set_at(const std::vector<GridIndex>& sorted, GridIndex index) {
  const auto found = std::ranges::lower_bound(sorted, index);
  return found != sorted.end() && *found == index ? SquareSet{1} << (found - sorted.begin()) : 0;
}

}  // namespace

SmallBoard::SmallBoard(std::vector<GridIndex> indices)
    : indices_(std::move(indices)), behind_(indices_.size()) {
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
}

void SmallBoard::trace_lines(int from) {
  for (const int direction : kDirections) {
    SquareSet passed = 0;
    for (GridIndex at = grid_index(from) + direction; const SquareSet next = set_at(indices_, at);
         at += direction) {
      for_each_in(passed, [&](int nearer) { behind_[from][nearer] |= next; });
      may_block_[from] |= passed;
      passed |= next;
    }
    lines_[from] |= passed;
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
