// The board and the rules of movement. The SDK keeps to C++17, so that a bot can be exported.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <vector>

namespace amazons {

inline constexpr int kMaxBoardSize = 52;

enum class Side : std::uint8_t { white, black };

constexpr Side opponent(Side side) { return side == Side::white ? Side::black : Side::white; }

// The values are those of the C ABI.
enum class Cell : std::uint8_t { empty, arrow, white, black };

constexpr Cell amazon_of(Side side) { return side == Side::white ? Cell::white : Cell::black; }

// a1 is {0, 0}, at the bottom left.
struct Square {
  std::uint8_t x = 0;
  std::uint8_t y = 0;

  constexpr Square() = default;
  constexpr Square(int column, int rank)
      : x(static_cast<std::uint8_t>(column)), y(static_cast<std::uint8_t>(rank)) {}
  friend constexpr bool operator==(Square a, Square b) { return a.x == b.x && a.y == b.y; }
  friend constexpr bool operator!=(Square a, Square b) { return !(a == b); }
};

struct Move {
  Square from;
  Square to;
  Square arrow;

  friend constexpr bool operator==(Move a, Move b) {
    return a.from == b.from && a.to == b.to && a.arrow == b.arrow;
  }
  friend constexpr bool operator!=(Move a, Move b) { return !(a == b); }
};

class Position {
 public:
  // An empty board.
  Position(int width, int height, Side to_move = Side::white)
      : width_(width), height_(height), to_move_(to_move) {
    if (width < 1 || height < 1 || width > kMaxBoardSize || height > kMaxBoardSize) {
      throw std::invalid_argument("a board runs from 1x1 to 52x52");
    }
    cells_.assign(static_cast<std::size_t>(stride()) * (height + 2), Cell::arrow);
    for (int y = 0; y < height; ++y) std::memset(&cells_[index({0, y})], 0, width);
  }

  // From width * height cells, rank 1 first.
  Position(int width, int height, Side to_move, const std::uint8_t* cells)
      : Position(width, height, to_move) {
    for (int y = 0; y < height; ++y, cells += width) {
      std::memcpy(&cells_[index({0, y})], cells, width);
    }
  }

  // The reverse of that constructor.
  void copy_cells(std::uint8_t* cells) const {
    for (int y = 0; y < height_; ++y, cells += width_) {
      std::memcpy(cells, &cells_[index({0, y})], width_);
    }
  }

  int width() const { return width_; }
  int height() const { return height_; }
  Side to_move() const { return to_move_; }
  void set_to_move(Side side) { to_move_ = side; }
  bool contains(Square square) const { return square.x < width_ && square.y < height_; }

  // The square must be on the board.
  Cell at(Square square) const { return cells_[index(square)]; }
  void set(Square square, Cell cell) { cells_[index(square)] = cell; }

  // Does not check the move: see why_illegal in legality.hpp.
  void play(Move move) {
    set(move.from, Cell::empty);
    set(move.to, amazon_of(to_move_));
    set(move.arrow, Cell::arrow);
    to_move_ = opponent(to_move_);
  }

  void undo(Move move) {
    to_move_ = opponent(to_move_);
    set(move.arrow, Cell::empty);
    set(move.to, Cell::empty);
    set(move.from, amazon_of(to_move_));
  }

  // visit(Square) for each amazon of a side, rank by rank.
  template <class Visit>
  void for_each_amazon(Side side, Visit visit) const {
    for (int at = next_amazon(side, 0); at != kNone; at = next_amazon(side, at + 1)) {
      visit(Square(at % stride() - 1, at / stride() - 1));
    }
  }

  // visit(Square) for each square that the amazon on `from` can step to.
  template <class Visit>
  void for_each_step(Square from, Visit visit) const {
    for_each_arrow(from, from, visit);
  }

  // visit(Square) for each arrow of an amazon that has stepped from `from` to `to`.
  template <class Visit>
  void for_each_arrow(Square from, Square to, Visit visit) const {
    const int vacated = index(from);
    // Unrolled, each direction has a branch of its own, which is far easier to predict.
#pragma GCC unroll 8
    for (const auto [dx, dy] : kDirections) {
      const int offset = dy * stride() + dx;
      Square square = to;
      for (int at = index(to) + offset; cells_[at] == Cell::empty || at == vacated; at += offset) {
        square = Square(square.x + dx, square.y + dy);
        visit(square);
      }
    }
  }

  // visit(Move) for each legal move. An open 52x52 board can have over half a million.
  template <class Visit>
  void for_each_move(Visit visit) const {
    for_each_amazon(to_move_, [&](Square from) {
      for_each_step(from, [&](Square to) {
        for_each_arrow(from, to, [&](Square arrow) { visit(Move{from, to, arrow}); });
      });
    });
  }

  std::vector<Move> legal_moves() const {
    std::vector<Move> moves;
    for_each_move([&](Move move) { moves.push_back(move); });
    return moves;
  }

  // If not, the side to move has lost. One free neighbour is enough: the arrow can go back.
  bool has_move() const {
    for (int at = next_amazon(to_move_, 0); at != kNone; at = next_amazon(to_move_, at + 1)) {
      for (const auto [dx, dy] : kDirections) {
        if (cells_[at + dy * stride() + dx] == Cell::empty) return true;
      }
    }
    return false;
  }

  // A vector of enums would be compared one cell at a time.
  friend bool operator==(const Position& a, const Position& b) {
    return a.width_ == b.width_ && a.to_move_ == b.to_move_ && a.cells_.size() == b.cells_.size() &&
           std::memcmp(a.cells_.data(), b.cells_.data(), a.cells_.size()) == 0;
  }
  friend bool operator!=(const Position& a, const Position& b) { return !(a == b); }

 private:
  struct Direction {
    int dx;
    int dy;
  };
  static constexpr std::array<Direction, 8> kDirections{
      {{0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}, {-1, 0}, {-1, 1}}};
  static constexpr int kNone = -1;

  int stride() const { return width_ + 2; }
  int index(Square square) const { return (square.y + 1) * stride() + square.x + 1; }

  int next_amazon(Side side, int first) const {
    const void* found =
        std::memchr(&cells_[first], static_cast<int>(amazon_of(side)), cells_.size() - first);
    if (found == nullptr) return kNone;
    return static_cast<int>(static_cast<const Cell*>(found) - cells_.data());
  }

  int width_;
  int height_;
  Side to_move_;
  std::vector<Cell> cells_;  // Ringed with arrows, so that a slide needs no test for the edge.
};

// The number of move sequences of this length.
inline std::uint64_t perft(Position& position, int depth) {
  if (depth == 0) return 1;
  std::uint64_t count = 0;
  if (depth == 1) {
    position.for_each_move([&](Move) { ++count; });
    return count;
  }
  for (const Move move : position.legal_moves()) {
    position.play(move);
    count += perft(position, depth - 1);
    position.undo(move);
  }
  return count;
}

}  // namespace amazons
