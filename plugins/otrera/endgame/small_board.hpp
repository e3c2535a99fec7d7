// Up to 64 squares from anywhere on a board, renumbered so that a set of them is one word.
#pragma once

#include <bit>
#include <cstdint>

#include "endgame/grid.hpp"

namespace otrera {

using SquareSet = std::uint64_t;

constexpr SquareSet square_bit(int square) { return SquareSet{1} << square; }

// Not std::popcount, which is a library call unless the whole build needs a newer CPU.
[[gnu::always_inline]] constexpr int popcount(SquareSet set) {
  set -= set >> 1 & 0x5555555555555555;
  set = (set & 0x3333333333333333) + (set >> 2 & 0x3333333333333333);
  return static_cast<int>(((set + (set >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}

template <class Visit>
void for_each_in(SquareSet set, Visit visit) {
  for (; set != 0; set &= set - 1) visit(std::countr_zero(set));
}

class SmallBoard {
 public:
  static constexpr std::size_t kMaxSquares = 64;

  using Symmetry = std::array<std::int8_t, kMaxSquares>;  // The image of each square.

  explicit SmallBoard(std::vector<GridIndex> indices);

  const std::vector<GridIndex>& squares() const { return indices_; }
  GridIndex grid_index(int square) const { return indices_[square]; }
  std::vector<GridIndex> grid_indices(SquareSet set) const;
  SquareSet where(const Grid& grid, Cell cell) const;

  // The turns and mirrors that lead these squares onto themselves, without the one that changes
  // nothing.
  const std::vector<Symmetry>& symmetries() const { return symmetries_; }

  // The squares that touch any of these.
  [[gnu::always_inline]] SquareSet around(SquareSet set) const {
    return around_half(set, 0) | (set >> 32 == 0 ? 0 : around_half(set >> 32, 4));
  }

  // The squares of `through` that king steps can reach from `from`.
  [[gnu::always_inline]] SquareSet flood(SquareSet from, SquareSet through) const {
    SquareSet reached = 0;
    for (SquareSet edge = from; edge != 0; reached |= edge)
      edge = around(edge) & through & ~reached;
    return reached;
  }

  // The squares that a queen on `from` can move to.
  [[gnu::always_inline]] SquareSet slides(int from, SquareSet empty) const {
    const ByByte* const seen = &seen_by_byte_[from * bytes_];
    const auto seen_past = [&](int first) {
      const SquareSet half = empty >> 8 * first;
      return seen[first][half & 0xff] & seen[first + 1][half >> 8 & 0xff] &
             seen[first + 2][half >> 16 & 0xff] & seen[first + 3][half >> 24 & 0xff];
    };
    return empty & seen_past(0) & (bytes_ > 4 ? seen_past(4) : empty);
  }

 private:
  // A table with an entry for each value of one byte of a SquareSet.
  using ByByte = std::array<SquareSet, 256>;

  [[gnu::always_inline]] SquareSet around_half(SquareSet half, int first) const {
    return around_by_byte_[first][half & 0xff] | around_by_byte_[first + 1][half >> 8 & 0xff] |
           around_by_byte_[first + 2][half >> 16 & 0xff] |
           around_by_byte_[first + 3][half >> 24 & 0xff];
  }

  void trace_lines(int from);
  void find_symmetries();

  std::vector<Symmetry> symmetries_;
  std::vector<GridIndex> indices_;
  std::array<ByByte, 8> around_by_byte_{};
  std::size_t bytes_;  // Of a SquareSet that are in use: four or eight.
  // For each square and byte, the square's lines less what lies behind the byte's blocked squares.
  std::vector<ByByte> seen_by_byte_;
};

}  // namespace otrera
