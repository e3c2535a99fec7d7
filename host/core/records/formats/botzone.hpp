// Botzone's moves, and its simple input as a record: a turn's number, then a move on each line.
#pragma once

#include <array>

#include "core/game/game_record.hpp"

namespace amazons::host {

// x and y from 0, of the amazon, her landing and the arrow.
using BotzoneMove = std::array<std::int64_t, 6>;

// The first mover's first request, and the answer of a bot that has no move.
inline constexpr BotzoneMove kNoBotzoneMove{-1, -1, -1, -1, -1, -1};

const Position& botzone_start();

BotzoneMove to_botzone(Move move);
// Nothing if it is off the board.
std::optional<Move> from_botzone(const BotzoneMove& numbers);

std::optional<BotzoneMove> parse_botzone_move(std::string_view line);

// With spaces between them.
std::string text_of_numbers(const BotzoneMove& numbers);

}  // namespace amazons::host
