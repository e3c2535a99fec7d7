// Fairy-Stockfish's dialect. Its moves need no translation when they are read.
#pragma once

#include <string>

#include "core/protocol/messages.hpp"

namespace amazons::host {

inline constexpr int kFairyBoardSize = 10;

// Throws Forfeit for a build of it that lacks the game.
bool speaks_fairy_dialect(const Identity& identity);

// It plays chess until it is told this.
OptionValue fairy_variant();

// Its board is always 10x10, so a smaller one is walled in with arrows.
std::string fairy_fen(const Position& position);

// d1d7,d7g7. It drops a move in any other form without a word.
std::string fairy_move(Move move);

}  // namespace amazons::host
