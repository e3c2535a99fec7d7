// What everybody in a league sees.
#include "bots/sources/templates.hpp"
#include "core/base/json.hpp"
#include "core/ratings/ladder.hpp"
#include "league/final.hpp"
#include "league/routes/league_request.hpp"
#include "league/uploads.hpp"
#include "league/versions.hpp"
#include "os/archive.hpp"

namespace amazons::host {
namespace {

std::string describe_league(LeagueRequest& request) {
  const LeagueTerms& terms = request.league.terms();
  const Plan plan = terms.batch();
  nlohmann::json templates = nlohmann::json::array();
  for (const std::string& name : template_names())
    templates.push_back({{"name", name}, {"title", find_template(name).title}});
  nlohmann::json marks = nlohmann::json::array();
  for (const Mark& mark : terms.grading ? terms.grading->marks : std::vector<Mark>()) {
    marks.push_back({{"name", request.league.without_paths(mark.name)},
                     {"wins", mark.wins},
                     {"games", terms.grading->games},
                     {"points", mark.points}});
  }
  LimitValues limits = plan.limits().values();
  limits["processes"] = std::to_string(plan.limits().processes.value_or(kDefaultProcesses));
  limits["disk"] = std::to_string(plan.limits().disk_mb.value_or(kDefaultDiskMb));
  const bool has_key = request.http.caller.access >= Access::guest;
  return json_text({{"title", terms.settings.title},
                    {"role", request.is_organiser() ? "organiser"
                             : has_key              ? "member"
                                                    : "visitor"},
                    {"now", unix_time()},
                    {"deadline", terms.settings.deadline ? nlohmann::json(*terms.settings.deadline)
                                                         : nlohmann::json()},
                    {"board", to_fen(plan.board.position())},
                    {"hasFixedScale", ladder_ratings(plan.board.position()).has_value()},
                    {"openingMoves", plan.random_plies},
                    {"limits", limits},
                    {"clock", plan.limits().clock == ClockKind::cpu ? "cpu" : "wall"},
                    {"defaults", has_key ? terms.defaults : ""},
                    {"uploads", terms.settings.uploads},
                    {"largestUpload", kLargestVersion},
                    {"isPublic", terms.settings.is_public},
                    {"hasPseudonyms", terms.settings.has_pseudonyms},
                    {"isFrozen", is_frozen(request.database)},
                    {"finalFormat", terms.final.format->title},
                    {"final", final_standings(request.database, request.viewer())},
                    {"marks", has_key ? marks : nlohmann::json::array()},
                    {"templates", templates}});
}

// Of the member whose `bot` that is. The ratings are today's, as on every other page.
std::string describe_history(LeagueRequest& request) {
  nlohmann::json versions =
      request.database.rows(R"(SELECT id AS version, bot, uploaded, state FROM versions
      WHERE bot NOTNULL AND NOT is_withdrawn AND member = (SELECT member FROM bots WHERE id = ?) ORDER BY id)",
                            request.http.integer("bot"));
  const auto fit = request.league.fit();
  for (nlohmann::json& version : versions) fit->describe(version);
  return json_text({{"versions", versions}});
}

HttpResponse send_template(const HttpRequest& request) {
  const Language language = find_template(request.text("lang"));
  std::map<std::string, std::string_view> files;
  for (const auto& [path, bytes] : template_files(language)) files["mybot/" + path] = bytes;
  return download(zip_of(files), fmt::format("mybot-{}.zip", language.name));
}

}  // namespace

void add_standings_routes(Routes& routes, League& league) {
  const Access access = access_to_standings(league);
  routes["GET /api/league"] = league_route(league, access, describe_league);
  routes["GET /api/history"] = league_route(league, access, describe_history);
  routes["GET /api/standings"] = league_route(league, access, [](LeagueRequest& request) {
    return R"({"standings":)" +
           json_text(standings_for(request.database, *request.league.fit(), request.viewer())) +
           '}';
  });
  routes["GET /api/template"] = {Access::guest, send_template};
}

}  // namespace amazons::host
