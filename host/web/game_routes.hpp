#pragma once

#include "web/http_server.hpp"
#include "web/shared_table.hpp"
#include "web/study.hpp"

namespace amazons::host {

// The files of page/.
EmbeddedFiles page_files();

// The board's routes, all under /api/. They are private, and change with the page.
void add_game_routes(HttpServer& server, SharedTable& shared, Study& study);

}  // namespace amazons::host
