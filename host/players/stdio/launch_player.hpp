// Makes any bot a stdio engine in a process of its own: as it is, or behind amazons-adapter.
#pragma once

#include "players/prepared_player.hpp"
#include "players/stdio/stdio_player.hpp"

namespace amazons::host {

// It ignores in-process. The process starts with connect.
std::unique_ptr<StdioPlayer> make_stdio_player(const PreparedPlayer& prepared);

}  // namespace amazons::host
