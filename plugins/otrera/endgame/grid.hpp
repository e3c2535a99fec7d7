// A board with a border, for visiting neighbours without range checks, and its division into
// regions.
#pragma once

#include <amazons/position.hpp>
#include <array>
#include <vector>

namespace otrera {

using amazons::Cell;
using amazons::Move;
using amazons::Position;
using amazons::Side;
using amazons::Square;

// A square's index in a Grid. It is the same on every size of board, so hash tables can outlive a
// game.
using GridIndex = int;

inline constexpr int kGridStride = 64;
inline constexpr std::size_t kGridSize = std::size_t{kGridStride} * (amazons::kMaxBoardSize + 2);

inline constexpr std::array kDirections{-kGridStride - 1, -kGridStride, -kGridStride + 1, -1, 1,
                                        kGridStride - 1,  kGridStride,  kGridStride + 1};

constexpr GridIndex index_of(Square square) { return (square.y + 1) * kGridStride + square.x + 1; }
constexpr Square square_of(GridIndex index) {
  return {index % kGridStride - 1, index / kGridStride - 1};
}

// Every cell outside the board holds an arrow.
struct Grid : std::array<Cell, kGridSize> {
  explicit Grid(const Position& position);
};

// A set of squares that are connected by king steps.
struct Region {
  std::vector<GridIndex> empties;
  std::vector<GridIndex> amazons;
};

// The regions that hold an amazon of `side`, with the other side's amazons as walls.
std::vector<Region> regions_of_side(const Position& position, const Grid& grid, Side side);

// The regions that hold any amazon, with only arrows as walls. Each is a game of its own.
std::vector<Region> all_regions(const Position& position, const Grid& grid);

bool touches(const Grid& grid, GridIndex index, Cell cell);

}  // namespace otrera
