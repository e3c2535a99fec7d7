// A move as Fairy-Stockfish's PGN has it: a chess queen's move and the arrow, like Qdd7,g7.
#pragma once

#include <amazons/position.hpp>
#include <optional>
#include <string_view>

namespace amazons::host {

struct QueenMove {
  std::optional<int> column;  // Of the amazon, as far as they are needed to tell it.
  std::optional<int> row;
  Square to;
  Square arrow;
};

// Leaves the text alone if it begins with none.
std::optional<QueenMove> take_queen_move(std::string_view& text);

// The move of the one amazon that can land there, whether or not its arrow is legal.
std::optional<Move> resolve(const QueenMove& move, const Position& position);

}  // namespace amazons::host
