// The one fit of a league's games, from which every page has its ratings.
#pragma once

#include <map>

#include "core/league/league_ratings.hpp"
#include "league/terms.hpp"

namespace amazons::host {

struct LadderFit {
  std::vector<Id> bots = {};  // These three are by player.
  std::vector<LeaguePlayer> players = {};
  std::vector<LeagueRating> ratings = {};
  std::vector<Meeting> meetings = {};

  // Null for a bot that had no game when this was made.
  const LeagueRating* find(Id bot) const;
  // Adds "rating", "error" and "games" to a row that has a "bot". The first two are null with no
  // game.
  void describe(nlohmann::json& row) const;
};

LadderFit fit_ladder(Database& database, const LeagueTerms& terms);

// Who looks at a page, and so under which names they see the members.
struct Viewer {
  std::optional<Id> member = std::nullopt;
  bool sees_names = false;

  // An SQL expression for the name of the member `m`.
  std::string name_sql() const;
};

// The playing versions that have had a game, and Otrera's levels. The best comes first.
nlohmann::json standings_for(Database& database, const LadderFit& fit, const Viewer& viewer);

}  // namespace amazons::host
