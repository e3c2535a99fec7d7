// The board's routes, all under /api/. They are private, and change with the page.
#pragma once

#include "core/records/game_reader.hpp"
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

using RunReader = std::function<void(const std::string& name, const GameVisitor& visit)>;
void add_explorer_routes(Routes& routes, Tables& tables, const RunReader& read_run);

// All that the owner needs to play and study alone.
inline void add_board_routes(Routes& routes, Tables& tables, const RunReader& read_run) {
  for (const auto add : {add_play_routes, add_offer_routes, add_study_routes, add_library_routes})
    add(routes, tables);
  add_explorer_routes(routes, tables, read_run);
}

}  // namespace amazons::host
