// The board's routes, all under /api/. They are private, and change with the page.
#pragma once

#include "server/http/route.hpp"
#include "server/keys.hpp"
#include "server/tables/tables.hpp"

namespace amazons::host {

// The files of ui/.
EmbeddedFiles page_files();

void add_play_routes(Routes& routes, Tables& tables);
void add_offer_routes(Routes& routes, Tables& tables);
// `address` is the server's, as in links.
void add_link_routes(Routes& routes, Tables& tables, const Keys& keys, const std::string& address);
void add_study_routes(Routes& routes, Tables& tables);
void add_library_routes(Routes& routes, Tables& tables);

}  // namespace amazons::host
