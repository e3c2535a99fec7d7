#pragma once

#include <functional>
#include <string_view>

#include "core/tournament/run.hpp"
#include "core/tournament/standings.hpp"

namespace amazons::host {

// The object of --json. It comes in pieces, because a run's games need not fit in memory.
void write_json_report(const Run& run, const Standings& standings,
                       const std::function<void(std::string_view)>& write);

}  // namespace amazons::host
