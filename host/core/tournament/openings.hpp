// A game's opening and seeds follow from the run's seed and its place in the schedule. A resumed
// run relies on that, so the way in which they follow may never change.
#pragma once

#include "core/tournament/plan.hpp"

namespace amazons::host {

Game opening_of(const Plan& plan, std::size_t number);

std::uint64_t seed_of(const Plan& plan, std::size_t game, Side side);

}  // namespace amazons::host
