#pragma once

#include "bots/spec/spec.hpp"

namespace amazons::host {

// Runs one command in the spec's base. In a sandbox, that lies in `home`/bot. Returns any warnings
// that it printed. Throws an InputError with all that it printed.
std::string run_build(const Words& command, const PlayerSpec& spec, const fs::path& home);

}  // namespace amazons::host
