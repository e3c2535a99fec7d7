#pragma once

#include <string>

#include "base/game.hpp"

namespace amazons::host {

// For a terminal. The last move's amazon is in [brackets] and its arrow in (parentheses).
std::string draw_board(const Game& game, bool colour);

}  // namespace amazons::host
