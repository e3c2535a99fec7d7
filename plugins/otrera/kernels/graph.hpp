// The nets' input: a graph whose nodes are the amazons and the reachable squares, which are
// the empty ones that some amazon can reach. All of it is from the mover's point of view.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "kernels/board.hpp"

namespace otrera {

// The nets support boards up to this size, with up to this many amazons a side.
inline constexpr int kNetBoardSize = 16;
inline constexpr int kNetAmazons = 16;
inline constexpr int kNetSquares = kNetBoardSize * kNetBoardSize;
inline constexpr std::size_t kBothSidesAmazons = std::size_t{2} * kNetAmazons;

// The nets have weights for each of these, which costs no time.
inline constexpr int kPhases = 6;
// Up to this size, an opening is more like that of 8x8 than like a middle game of 10x10.
inline constexpr int kMostSquaresLike8x8 = 81;

// The same for all positions after one move, so that siblings are compared by the same weights.
inline int phase_of(const Board& board) {
  const int empty = board.empty_squares();
  if (board.width() * board.height() <= kMostSquaresLike8x8) return empty > 38 ? 4 : 5;
  return empty > 77 ? 0 : empty > 63 ? 1 : empty > 49 ? 2 : 3;
}

// A distance from an amazon to a square packs two counts: queen moves in the high bits, and king
// steps in the low bits. Each is one less than the number of moves. So the smaller of two distances
// is the nearer by queen moves, and then by king steps.
inline constexpr int kQueenLevels = 4;
inline constexpr int kUnreachable = kQueenLevels + 1;
inline constexpr int kKingBits = 3;
inline constexpr int kKingLevels = (1 << kKingBits) - 1;
inline constexpr int kFarthest = kUnreachable << kKingBits | kKingLevels;

// These index a row of zeros, so that a missing node needs no branch.
inline constexpr std::int16_t kNoNeighbour = kNetSquares + 31;
inline constexpr std::int16_t kNoAmazon = kBothSidesAmazons;

// One number for each reachable square.
struct alignas(64) PerSquare : std::array<std::int16_t, kNoNeighbour + 1> {};

// A bit for each reachable square.
struct SquareBits : std::array<std::uint64_t, kNetSquares / 64> {};

// A cell is a square's place in a grid with a border.
inline constexpr int kCellStride = 32;
constexpr int cell_of(Square square) { return (square.y + 1) * kCellStride + square.x + 1; }
constexpr Square square_in(int cell) { return {cell % kCellStride - 1, cell / kCellStride - 1}; }

// From a cell to its neighbours, in a circle. The corners have the even places.
inline constexpr std::array kRing{-kCellStride - 1, -kCellStride, -kCellStride + 1, 1,
                                  kCellStride + 1,  kCellStride,  kCellStride - 1,  -1};

// From a cell to the next on each of its four lines. The next comes later among the squares.
inline constexpr std::array kLineSteps{1, kCellStride - 1, kCellStride, kCellStride + 1};

// For each square, how near the amazons of one side are.
struct SideDistances {
  PerSquare amazon;   // The nearest, or kNoAmazon.
  PerSquare nearest;  // Its distance.
  PerSquare second;   // The distance of the second nearest.
  PerSquare king;     // The fewest king steps, which may be another amazon's.
};

struct AmazonNode {
  static constexpr std::size_t kOwnFeatures = 5;

  PerSquare distances;
  PerSquare claims;    // A feature for each square, of which only the claimed ones count.
  SquareBits claimed;  // Without the far squares that a friend is nearer to.
  SquareBits in_reach;
  SquareBits controlled;  // No friend is nearer to these.
  std::array<std::int16_t, kOwnFeatures + kBothSidesAmazons> features;  // Then one for each amazon.
  int cell;
};

struct Graph {
  int phase = 0;
  int territory_lead = 0;  // In squares reached first by queen moves.
  int contested = 0;       // Squares that both sides can reach.

  std::size_t squares = 0;
  PerSquare cells;  // Rank by rank.
  std::array<std::int16_t, std::size_t{kCellStride} * (kNetBoardSize + 2)>
      square_at;  // By cell, or kNoNeighbour.
  std::array<SideDistances, 2> sides;
  std::array<PerSquare, 6> square_features;

  std::size_t movers = 0;  // The mover's amazons come first.
  std::size_t amazons = 0;
  std::array<AmazonNode, kBothSidesAmazons> amazon;

  std::array<std::int16_t, 6> board_features;

  int side_of(std::size_t index) const { return index < movers ? 0 : 1; }
  std::size_t features_of_amazon() const { return AmazonNode::kOwnFeatures + amazons; }
};

}  // namespace otrera
