// The one place that knows of earlier versions of the journal.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "core/tournament/plan.hpp"

namespace amazons::host {

// Rewrites the `run` of a header of version 1. Its bots are in no store, and so have no digests.
void upgrade_from_version_1(nlohmann::json& run);

// The limits with which an entry of version 1 plays on, once its bot is taken in.
LimitValues limits_after_upgrade(const Entry& entry, const Plan& plan);

}  // namespace amazons::host
