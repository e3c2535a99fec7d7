// Scripts that complete commands, flags and the usual values in a shell.
#pragma once

#include "command_line/command_line.hpp"

namespace amazons::host {

std::string bash_completion(const CommandLine& line);
std::string zsh_completion(const CommandLine& line);

}  // namespace amazons::host
