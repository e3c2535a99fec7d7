// A member's uploads and versions.
#include "core/base/json.hpp"
#include "league/folders.hpp"
#include "league/members.hpp"
#include "league/routes/league_request.hpp"
#include "league/uploads.hpp"
#include "league/versions.hpp"

namespace amazons::host {
namespace {

constexpr std::array<std::string_view, 4> kComparisonNames{"too-early", "stronger", "weaker",
                                                           "alike"};
constexpr std::size_t kLeastGamesToReview = 2;

HttpResponse take_upload(LeagueRequest& request) {
  League& league = request.league;
  const Id version =
      add_version(request.database, league.terms(), league.folder(), request.own_member(),
                  request.http.text("file"), request.http.body);
  league.note_news();
  HttpResponse response{json_text({{"id", version}})};
  response.status = 202;
  return response;
}

std::string describe_version(LeagueRequest& request) {
  const nlohmann::json version = request.version(parse_integer(request.http.text("*")).value_or(0));
  return json_text(
      {{"id", version["id"]}, {"state", version["state"]}, {"problem", version["problem"]}});
}

// The playing version against the last rated one before it that has other files. The latest comes
// first.
nlohmann::json compare_with_last(const nlohmann::json& versions, const LadderFit& fit) {
  const auto playing = std::ranges::find_if(
      versions, [](const auto& version) { return version["state"] == "playing"; });
  const auto last = std::find_if(playing, versions.end(), [&](const auto& version) {
    return version["games"] > 0 && version["bot"] != (*playing)["bot"];
  });
  if (last == versions.end()) return nullptr;
  const LeagueRating* const newer = fit.find((*playing)["bot"]);
  const LeagueRating* const older = fit.find((*last)["bot"]);
  const Comparison verdict =
      newer != nullptr && older != nullptr ? compare(*newer, *older) : Comparison::too_early;
  return {{"version", (*playing)["id"]},
          {"with", (*last)["id"]},
          {"verdict", kComparisonNames[static_cast<std::size_t>(verdict)]}};
}

std::string describe_member(LeagueRequest& request) {
  Database& database = request.database;
  const Id id = request.member();
  nlohmann::json member = database.row("SELECT id, name, pseudonym FROM members WHERE id = ?", id);
  request.require_own(member["id"], "member");
  member.erase("id");
  nlohmann::json versions =
      database.rows(R"(SELECT id, file, uploaded, state, bot, is_withdrawn AS isWithdrawn,
      problem NOTNULL AS hasProblem FROM versions WHERE member = ? ORDER BY id DESC)",
                    id);
  const auto fit = request.league.fit();
  for (nlohmann::json& version : versions) fit->describe(version);
  member["comparison"] = compare_with_last(versions, *fit);
  member["versions"] = std::move(versions);
  member["uploadsLeft"] = uploads_left(database, request.league.terms(), id);
  member["challengesWaiting"] = database.value(
      "SELECT count(*) FROM challenges c LEFT JOIN batches b ON b.id = batch WHERE member = ? AND "
      "NOT coalesce(is_done, 0)",
      id);
  return json_text(member);
}

std::string describe_details(LeagueRequest& request) {
  nlohmann::json details = request.database.row(
      R"(SELECT problem, notes, weak_spots AS weakSpots, coalesce(wants_review, 0) AS isBeingReviewed
      FROM versions v LEFT JOIN bots b ON b.id = bot WHERE v.id = ?)",
      request.version(request.http.integer("version"))["id"]);
  if (nlohmann::json& spots = details["weakSpots"]; !spots.is_null())
    spots = parse_json(spots.get<std::string>());
  return json_text(details);
}

// It takes a core for a while, so it is done anew only when there is much more to see.
std::string ask_for_review(LeagueRequest& request) {
  const nlohmann::json bot = request.version(request.http.integer("version"))["bot"];
  const std::size_t games =
      request.database.value("SELECT count(*) FROM games WHERE white = ?1 OR black = ?1", bot);
  if (games < kLeastGamesToReview)
    throw Conflict("That version has had no games yet. Ask again when it has.");
  if (request.database
          .value("UPDATE bots SET wants_review = 1, games_reviewed = ?1 WHERE id = ?2 AND (2 * "
                 "games_reviewed <= ?1 OR weak_spots ISNULL) RETURNING id",
                 games, bot)
          .is_null()) {
    throw Conflict("Its weak spots are up to date. Ask again when it has had twice as many games.");
  }
  request.league.note_news();
  return "{}";
}

}  // namespace

void add_version_routes(Routes& routes, League& league, Database& at_the_door) {
  Route& upload = routes["POST /api/versions"] = league_route(league, Access::guest, take_upload);
  upload.largest_body = kLargestVersion;
  upload.screen = [&](const HttpRequest& request) {
    if (!request.has("file"))
      throw InputError("Say what the file is called, as in /api/versions?file=bot.zip.");
    if (const auto member = member_of_caller(request.caller.id))
      require_room_for_upload(at_the_door, league.terms(), *member, request.text("file"));
  };
  routes["GET /api/versions/*"] = league_route(league, Access::guest, describe_version);
  routes["GET /api/member"] = league_route(league, Access::guest, describe_member);
  routes["GET /api/details"] = league_route(league, Access::guest, describe_details);
  routes["POST /api/weak-spots"] = league_route(league, Access::guest, ask_for_review);
  routes["GET /api/source"] = league_route(league, Access::guest, [](LeagueRequest& request) {
    const nlohmann::json version = request.version(request.http.integer("version"));
    const std::string file = version["file"];
    return download(
        read_file(folder_of_upload(request.league.folder(), version["id"]) / file, kLargestVersion),
        file);
  });
  routes["POST /api/go-back"] = league_route(league, Access::guest, [](LeagueRequest& request) {
    request.own_member();
    go_back_to_version(request.database, request.league.terms(),
                       request.version(request.http.integer("version"))["id"]);
    request.league.note_news();
    return std::string("{}");
  });
}

}  // namespace amazons::host
