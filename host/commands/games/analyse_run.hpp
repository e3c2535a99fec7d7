// `analyse DIR --player NAME`.
#pragma once

#include "command_line/command_line.hpp"

namespace amazons::host {

int analyse_run(const Arguments& arguments);

}  // namespace amazons::host
