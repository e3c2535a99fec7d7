// amazons.in: ten lines of ten digits, rank 1 first, then the number of moves and the moves.
#pragma once

#include "core/game/game_record.hpp"

namespace amazons::host {

// The game must have the standard start.
std::string to_legacy_input(const Game& game);

}  // namespace amazons::host
