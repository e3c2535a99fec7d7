// A board for walking over, square by square, and its division into regions.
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

// A square's place in a grid. It is the same on every board, so tables can outlive a game.
using Spot = int;

inline constexpr int kGridStride = 64;
inline constexpr std::size_t kSpots = std::size_t{kGridStride} * (amazons::kMaxBoardSize + 2);

inline constexpr std::array kDirections{-kGridStride - 1, -kGridStride, -kGridStride + 1, -1, 1,
                                        kGridStride - 1,  kGridStride,  kGridStride + 1};

constexpr Spot spot_of(Square square) { return (square.y + 1) * kGridStride + square.x + 1; }
constexpr Square square_of(Spot spot) { return {spot % kGridStride - 1, spot / kGridStride - 1}; }

// Ringed with arrows.
struct Grid : std::array<Cell, kSpots> {
  explicit Grid(const Position& position);
};

// Squares that are joined through each other.
struct Region {
  std::vector<Spot> empties;
  std::vector<Spot> amazons;
};

// The regions that hold an amazon of `side`, with the other side's amazons as walls.
std::vector<Region> rooms_of(const Position& position, const Grid& grid, Side side);

// The regions that hold any amazon, with only arrows as walls. Each is a game of its own.
std::vector<Region> regions_of(const Position& position, const Grid& grid);

bool touches(const Grid& grid, Spot spot, Cell cell);

}  // namespace otrera
