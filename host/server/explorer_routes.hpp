// The explorer's routes. A server has one collection at a time, until it stops.
#pragma once

#include "server/runs/run_list.hpp"
#include "server/tables/tables.hpp"

namespace amazons::host {

void add_explorer_routes(Routes& routes, Tables& tables, RunList& runs);

}  // namespace amazons::host
