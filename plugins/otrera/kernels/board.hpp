// A position, with its squares also as bits for the kernels.
#pragma once

#include <amazons/position.hpp>
#include <array>
#include <bit>
#include <cstdint>

namespace otrera {

using amazons::Move;
using amazons::Position;
using amazons::Side;
using amazons::Square;

// A step that has no arrow yet has kNoSquare as its arrow. kNoMove leaves the position as it is.
inline constexpr Square kNoSquare{0, 255};
inline constexpr Move kNoMove{kNoSquare, kNoSquare, kNoSquare};

inline Move step_of(Move move) { return {move.from, move.to, kNoSquare}; }

int count_amazons(const Position& position, Side side);

class Board {
 public:
  // A word for each rank, with a bit for each column.
  using Ranks = std::array<std::uint64_t, amazons::kMaxBoardSize>;

  Board(Position position);

  const Position& position() const { return position_; }
  int width() const { return position_.width(); }
  int height() const { return position_.height(); }
  int empty_squares() const { return empty_squares_; }
  const Ranks& open() const { return open_; }
  const Ranks& mover() const { return amazons_[index_of(position_.to_move())]; }
  const Ranks& other() const { return amazons_[1 - index_of(position_.to_move())]; }

  void play(Move move) {
    flip(move);
    position_.play(move);
    --empty_squares_;
  }

  void undo(Move move) {
    position_.undo(move);
    flip(move);
    ++empty_squares_;
  }

 private:
  static std::size_t index_of(Side side) { return static_cast<std::size_t>(side); }
  static void flip(Ranks& ranks, Square square) { ranks[square.y] ^= std::uint64_t{1} << square.x; }

  void flip(Move move) {
    for (Ranks* const ranks : {&open_, &amazons_[index_of(position_.to_move())]}) {
      flip(*ranks, move.from);
      flip(*ranks, move.to);
    }
    flip(open_, move.arrow);
  }

  Position position_;
  Ranks open_{};
  std::array<Ranks, 2> amazons_{};
  int empty_squares_ = 0;
};

}  // namespace otrera
