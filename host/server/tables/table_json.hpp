// What the page is told. Its types are in ui/board/types.js.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "server/tables/live_table.hpp"

namespace amazons::host {

// With only what that role may know.
std::string state_json(const LiveTable& live, Role role);

// The game's last position, with its territory.
std::string position_json(const Game& game);

// A line about it, to choose from a list.
nlohmann::json summarise(const GameRecord& record);

}  // namespace amazons::host
