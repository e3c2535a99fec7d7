#pragma once

#include <memory>

#include "os/files.hpp"
#include "players/player.hpp"

namespace amazons::host {

// Loads a plugin into this process. Throws Forfeit if it cannot be used.
std::unique_ptr<Player> load_plugin(const fs::path& library);

}  // namespace amazons::host
