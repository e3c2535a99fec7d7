// Chess's Portable Game Notation, with Amazons moves.
#pragma once

#include "core/game/game_record.hpp"

namespace amazons::host {

// With the blank line that follows a game.
std::string to_pgn(const GameRecord& record);

}  // namespace amazons::host
