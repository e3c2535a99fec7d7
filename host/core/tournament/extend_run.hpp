#pragma once

#include "core/tournament/plan.hpp"

namespace amazons::host {

// To that many games, as --games counts them. False if it has them already. Throws InputError.
bool extend_run(Plan& plan, std::size_t games);

}  // namespace amazons::host
