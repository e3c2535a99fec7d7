#pragma once

#include <string>

#include "server/http/route.hpp"
#include "server/runs/run_list.hpp"

namespace amazons::host {

// The live view's routes. They are private, and change with the page.
void add_run_routes(Routes& routes, RunList& runs);

// Relative to the server's address.
std::string page_of(const ListedRun& run);

}  // namespace amazons::host
