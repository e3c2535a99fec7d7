#pragma once

#include "command_line/command_line.hpp"

namespace amazons::host {

std::string man_page(const CommandLine& line);

}  // namespace amazons::host
