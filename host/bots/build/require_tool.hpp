#pragma once

#include "bots/spec/spec.hpp"

namespace amazons::host {

// Throws an InputError that blames the machine, if the bot cannot start that program.
void require_tool(const std::string& tool, const PlayerSpec& spec);

}  // namespace amazons::host
