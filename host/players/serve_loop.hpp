#pragma once

#include "players/allowance.hpp"
#include "players/player.hpp"
#include "process/console.hpp"

namespace amazons::host {

// Speaks the stdio protocol for a player until `quit` or the end of input. The player's own
// movetime and nodes replace those of a `go`.
void serve_player(Player& player, InputLines& input, const Allowance& own = {});

}  // namespace amazons::host
