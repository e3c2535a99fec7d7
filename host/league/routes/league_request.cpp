#include "league/routes/league_request.hpp"

#include "league/members.hpp"

namespace amazons::host {

Viewer LeagueRequest::viewer() const {
  return {member_of_caller(http.caller.id),
          is_organiser() || !league.terms().settings.has_pseudonyms};
}

Id LeagueRequest::own_member() const {
  if (const auto id = member_of_caller(http.caller.id)) return *id;
  throw Refusal(403, "Only a member can do that. Invite yourself, and open that link.");
}

Id LeagueRequest::member() const { return is_organiser() ? http.integer("member") : own_member(); }

void LeagueRequest::require_own(const nlohmann::json& member, std::string_view what) const {
  if (member.is_null() || (!is_organiser() && member != own_member()))
    throw Refusal(404, fmt::format("You have no such {}.", what));
}

nlohmann::json LeagueRequest::version(Id id) {
  nlohmann::json row =
      database.row("SELECT id, member, bot, file, state, problem FROM versions WHERE id = ?", id);
  require_own(row["member"], "version");
  return row;
}

nlohmann::json LeagueRequest::opponent_bot() {
  nlohmann::json row = database.row(
      R"(SELECT b.id, b.member, identity, v.id AS version FROM bots b LEFT JOIN versions v ON bot = b.id AND state = 'playing'
      WHERE b.id = ? AND (v.id NOTNULL OR identity LIKE 'level %'))",
      http.integer("bot"));
  if (row.is_null())
    throw Refusal(404, "That bot no longer plays. Choose another from the standings.");
  return row;
}

Route league_route(League& league, Access access,
                   std::function<HttpResponse(LeagueRequest&)> answer) {
  return {access, [&league, answer = std::move(answer)](const HttpRequest& http) {
            LeagueRequest request{http, league, league.connect()};
            return answer(request);
          }};
}

Access access_to_standings(const League& league) {
  return league.terms().settings.is_public ? Access::anyone : Access::guest;
}

}  // namespace amazons::host
