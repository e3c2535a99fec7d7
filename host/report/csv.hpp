#pragma once

#include <string>

#include "core/tournament/run.hpp"
#include "core/tournament/standings.hpp"

namespace amazons::host {

std::string standings_csv(const Run& run, const Standings& standings);
std::string cross_table_csv(const Standings& standings);

}  // namespace amazons::host
