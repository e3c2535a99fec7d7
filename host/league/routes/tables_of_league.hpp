// Members play each other and the bots in person, as guests at the board's tables.
#pragma once

#include "league/routes/league_request.hpp"
#include "server/processes/catalog_menu.hpp"
#include "server/tables/tables.hpp"

namespace amazons::host {

class TablesOfLeague {
 public:
  explicit TablesOfLeague(League& league);

  void add_routes(Routes& routes);

 private:
  BotStarter starter_named(const std::string& name) const;
  std::string begin_game(LeagueRequest& request);
  std::string list_games(LeagueRequest& request) const;
  std::optional<StoredGame> read_or_note(const std::string& id) const;
  void make_room_for_bot(Database& database, Id member);

  League& league_;
  CatalogMenu menu_;
  Library library_;
  Tables tables_;
  std::mutex beginning_;
};

}  // namespace amazons::host
