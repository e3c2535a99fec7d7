// Results for a terminal.
#pragma once

#include <string>

#include "core/tournament/run.hpp"
#include "core/tournament/standings.hpp"

namespace amazons::host {

std::string text_report(const Run& run, const Standings& standings);

}  // namespace amazons::host
