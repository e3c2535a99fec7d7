#pragma once

#include "server/analysis/analysis_service.hpp"
#include "server/board/shared_board.hpp"
#include "server/http_server.hpp"

namespace amazons::host {

// The files of ui/.
EmbeddedFiles page_files();

// The board's routes, all under /api/. They are private, and change with the page.
void add_board_routes(HttpServer& server, SharedBoard& shared, AnalysisService& analysis);

}  // namespace amazons::host
