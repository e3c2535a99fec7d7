#pragma once

#include <string>

#include "core/game/game.hpp"

namespace amazons::host {

// For a terminal. The last move's amazon is in [brackets] and its arrow in (parentheses).
std::string draw_board(const Game& game, bool colour);

}  // namespace amazons::host
