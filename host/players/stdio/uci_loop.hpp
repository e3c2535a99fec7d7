#pragma once

#include "core/referee/player_limits.hpp"
#include "os/console.hpp"
#include "players/player.hpp"

namespace amazons::host {

// Speaks the stdio protocol for a player until `quit` or the end of input. The player's own
// movetime and nodes replace those of a `go`. If `start` throws Forfeit, that is sent as `info
// error` and thrown as an InputError.
void uci_loop(const std::function<std::unique_ptr<Player>()>& start, InputLines& input,
              const PlayerLimits& own = {});

// The same for a player that has started.
void uci_loop(Player& player, InputLines& input, const PlayerLimits& own = {});

}  // namespace amazons::host
