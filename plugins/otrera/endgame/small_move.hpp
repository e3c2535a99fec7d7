// The moves of an Endgame.
#pragma once

#include <optional>

#include "endgame/bounds.hpp"

namespace otrera {

struct SmallMove {
  // A negative `from` means a spare move, made in a region of the mover's own.
  std::int8_t from = -1;
  std::int8_t to = 0;
  std::int8_t arrow = 0;

  bool is_spare() const { return from < 0; }
  friend auto operator<=>(SmallMove, SmallMove) = default;
};

inline Endgame after(const Endgame& game, SmallMove move) {
  if (move.is_spare()) return {game.other, game.mover, game.empty, 1 - game.spare};
  const SquareSet step = square_bit(move.from) ^ square_bit(move.to);
  return {game.other, game.mover ^ step, game.empty ^ step ^ square_bit(move.arrow), -game.spare};
}

// Not for a spare move.
inline Move full_move(const SmallBoard& board, SmallMove move) {
  return {square_of(board.grid_index(move.from)), square_of(board.grid_index(move.to)),
          square_of(board.grid_index(move.arrow))};
}

using MoveOrPass = std::optional<Move>;  // Nothing stands for a spare move.

inline MoveOrPass turn_of(const SmallBoard& board, SmallMove move) {
  return move.is_spare() ? MoveOrPass() : full_move(board, move);
}

inline Endgame endgame_of(const SmallBoard& board, const Position& position, int spare = 0) {
  const Grid grid(position);
  return {board.where(grid, amazon_of(position.to_move())),
          board.where(grid, amazon_of(opponent(position.to_move()))),
          board.where(grid, Cell::empty), spare};
}

// The least of the moves that lead to mirror images of the game after this one.
inline SmallMove least_image(const SmallBoard& board, const Endgame& game, SmallMove move) {
  SmallMove least = move;
  for (const SmallBoard::Symmetry& image : board.symmetries()) {
    const auto keeps = [&](SquareSet set) {
      SquareSet mapped = 0;
      for_each_in(set, [&](int square) { mapped |= square_bit(image[square]); });
      return mapped == set;
    };
    if (!move.is_spare() && keeps(game.mover) && keeps(game.other) && keeps(game.empty))
      least = std::min(least, {image[move.from], image[move.to], image[move.arrow]});
  }
  return least;
}

// Not for a spare move.
inline bool is_legal(const SmallBoard& board, const Endgame& game, SmallMove move) {
  return (game.mover & square_bit(move.from)) != 0 &&
         (board.slides(move.from, game.empty) & square_bit(move.to)) != 0 &&
         (board.slides(move.to, game.empty | square_bit(move.from)) & square_bit(move.arrow)) != 0;
}

// The first that passes the test, in ascending order and with a spare move last.
template <class Test>
std::optional<SmallMove> find_move(const SmallBoard& board, const Endgame& game, Test test) {
  const auto first_of = [](SquareSet set) {
    return static_cast<std::int8_t>(std::countr_zero(set));
  };
  for (SquareSet amazons = game.mover; amazons != 0; amazons &= amazons - 1) {
    const std::int8_t from = first_of(amazons);
    for (SquareSet steps = board.slides(from, game.empty); steps != 0; steps &= steps - 1) {
      const std::int8_t to = first_of(steps);
      for (SquareSet shots = board.slides(to, game.empty | square_bit(from)); shots != 0;
           shots &= shots - 1) {
        if (const SmallMove move{from, to, first_of(shots)}; test(move)) return move;
      }
    }
  }
  if (game.spare > 0 && test(SmallMove())) return SmallMove();
  return std::nullopt;
}

}  // namespace otrera
