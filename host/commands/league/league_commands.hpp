// What the league's commands do. Windows has no sandbox, and so no league.
#pragma once

#include "command_line/command_line.hpp"

namespace amazons::host {

int run_league(const Arguments& typed);
int run_invite(const Arguments& arguments);

// For `report`. Nothing if the folder holds no league.
std::optional<int> report_on_league(const Arguments& arguments);

}  // namespace amazons::host
