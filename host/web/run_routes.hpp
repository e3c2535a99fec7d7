#pragma once

#include <string>

#include "web/http_server.hpp"
#include "web/run_shelf.hpp"

namespace amazons::host {

// The live view's routes. They are private, and change with the page.
void add_run_routes(HttpServer& server, RunShelf& shelf);

// Relative to the server's address.
std::string page_of(const ListedRun& run);

}  // namespace amazons::host
