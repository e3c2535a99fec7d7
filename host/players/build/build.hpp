#pragma once

#include "players/build/sandbox_copy.hpp"
#include "players/spec.hpp"

namespace amazons::host {

// Runs the spec's `build` command, if it has one: in the sandbox if there is a copy. Throws an
// InputError with the command's output.
void run_build(const PlayerSpec& spec, const SandboxCopy* copy);

}  // namespace amazons::host
