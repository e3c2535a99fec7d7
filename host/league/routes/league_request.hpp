// What the routes of a league share. Only those that the manual shows are public.
#pragma once

#include "league/league.hpp"
#include "server/http/route.hpp"

namespace amazons::host {

struct LeagueRequest {
  const HttpRequest& http;
  League& league;
  Database database;

  bool is_organiser() const { return http.caller.access == Access::owner; }
  Viewer viewer() const;

  // Each throws a Refusal. What is another member's is said not to be there.
  Id own_member() const;          // The caller, who must be a member.
  Id member() const;              // The same, or for the organiser the one that `member` names.
  nlohmann::json version(Id id);  // Its member, bot and file.
  void require_own(const nlohmann::json& member, std::string_view what) const;

  // The bot that `bot` names, which must be playing or one of Otrera's levels.
  nlohmann::json opponent_bot();
};

Route league_route(League& league, Access access,
                   std::function<HttpResponse(LeagueRequest&)> answer);

// Everybody's, if the organiser has made them public.
Access access_to_standings(const League& league);

void add_standings_routes(Routes& routes, League& league);
// `at_the_door` is only for the thread that reads requests' heads.
void add_version_routes(Routes& routes, League& league, Database& at_the_door);
void add_game_routes(Routes& routes, League& league);
void add_organiser_routes(Routes& routes, League& league);

}  // namespace amazons::host
