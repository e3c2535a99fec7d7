// Up to 64 squares from anywhere on a board, renumbered so that a set of them is one word.
#pragma once

#include <bit>
#include <cstdint>

#include "endgame/grid.hpp"

namespace otrera {

using Set = std::uint64_t;

constexpr Set only(int square) { return Set{1} << square; }

// Not std::popcount, which is a library call unless the whole build needs a newer CPU.
constexpr int size_of(Set set) {
  set -= set >> 1 & 0x5555555555555555;
  set = (set & 0x3333333333333333) + (set >> 2 & 0x3333333333333333);
  return static_cast<int>(((set + (set >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}

template <class Visit>
void for_each_in(Set set, Visit visit) {
  for (; set != 0; set &= set - 1) visit(std::countr_zero(set));
}

class SmallBoard {
 public:
  static constexpr std::size_t kMostSquares = 64;

  explicit SmallBoard(std::vector<Spot> spots);

  Spot spot(int square) const { return spots_[square]; }
  std::vector<Spot> spots(Set set) const;
  Set where(const Grid& grid, Cell cell) const;

  // The squares that touch any of these.
  Set around(Set set) const {
    const auto half = [&](int first) {
      const auto byte = [&](int i) { return around_by_byte_[i][set >> 8 * i & 0xff]; };
      return byte(first) | byte(first + 1) | byte(first + 2) | byte(first + 3);
    };
    return half(0) | (set >> 32 == 0 ? 0 : half(4));
  }

  // The squares of `through` that can be walked to from these.
  Set flood(Set from, Set through) const {
    Set reached = 0;
    for (Set edge = from; edge != 0; reached |= edge) edge = around(edge) & through & ~reached;
    return reached;
  }

  // A queen's moves.
  Set slides(int from, Set empty) const {
    Set result = lines_[from];
    for_each_in(may_block_[from] & ~empty, [&](int blocker) { result &= ~behind_[from][blocker]; });
    return result & empty;
  }

 private:
  void trace_lines(int from);

  std::vector<Spot> spots_;
  std::array<std::array<Set, 256>, 8> around_by_byte_{};
  std::array<Set, kMostSquares> lines_{};
  std::array<Set, kMostSquares> may_block_{};  // The lines without their ends.
  std::vector<std::array<Set, kMostSquares>> behind_;
};

}  // namespace otrera
