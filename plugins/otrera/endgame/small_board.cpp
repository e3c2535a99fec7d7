#include "endgame/small_board.hpp"

#include <algorithm>

namespace otrera {

namespace {

Set set_at(const std::vector<Spot>& sorted, Spot spot) {
  const auto found = std::ranges::lower_bound(sorted, spot);
  return found != sorted.end() && *found == spot ? Set{1} << (found - sorted.begin()) : 0;
}

}  // namespace

SmallBoard::SmallBoard(std::vector<Spot> spots) : spots_(std::move(spots)), behind_(spots_.size()) {
  std::ranges::sort(spots_);
  for (int square = 0; square < std::ssize(spots_); ++square) {
    trace_lines(square);
    Set neighbours = 0;
    for (const int direction : kDirections) neighbours |= set_at(spots_, spot(square) + direction);
    auto& table = around_by_byte_[square / 8];
    const int bit = 1 << square % 8;
    for (int lower = 0; lower < bit; ++lower) table[bit | lower] = table[lower] | neighbours;
  }
}

void SmallBoard::trace_lines(int from) {
  for (const int direction : kDirections) {
    Set passed = 0;
    for (Spot at = spot(from) + direction; const Set next = set_at(spots_, at); at += direction) {
      for_each_in(passed, [&](int nearer) { behind_[from][nearer] |= next; });
      may_block_[from] |= passed;
      passed |= next;
    }
    lines_[from] |= passed;
  }
}

std::vector<Spot> SmallBoard::spots(Set set) const {
  std::vector<Spot> spots;
  for_each_in(set, [&](int square) { spots.push_back(spot(square)); });
  return spots;
}

Set SmallBoard::where(const Grid& grid, Cell cell) const {
  Set set = 0;
  for (int square = 0; square < std::ssize(spots_); ++square) {
    if (grid[spot(square)] == cell) set |= only(square);
  }
  return set;
}

}  // namespace otrera
