// From a plan back to flags, for the commands that the host suggests.
#pragma once

#include "core/base/words.hpp"
#include "core/tournament/plan.hpp"

namespace amazons::host {

// Those that find its players, limit them and confine them.
Words player_flags_of(const Plan& plan);

// Its board and its random openings.
Words game_flags_of(const Plan& plan);

}  // namespace amazons::host
