// Settles the limits that an entry plays under. The organiser speaks through the flags, the
// contest's defaults.toml and the keys typed after a player; the entry through its bot.toml.
#pragma once

#include "core/tournament/plan.hpp"
#include "players/spec.hpp"

namespace amazons::host {

// The spec as spec_of gives it. Throws InputError.
void settle_terms(PlayerSpec& spec, const Entry& entry, const Plan& plan);

// Those of a settled spec that differ from the run's flags.
LimitValues special_limits(const PlayerSpec& spec, const Plan& plan);

// What the organiser should know of a settled spec's bot.toml.
std::vector<std::string> notes_on_terms(const PlayerSpec& spec, const Entry& entry,
                                        const Plan& plan);

}  // namespace amazons::host
