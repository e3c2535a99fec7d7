// What only a league's organiser sees and does.
#include "core/base/json.hpp"
#include "league/folders.hpp"
#include "league/members.hpp"
#include "league/routes/league_request.hpp"
#include "league/versions.hpp"
#include "runner/journal/journal_files.hpp"

namespace amazons::host {
namespace {

std::string describe_overview(LeagueRequest& request) {
  Database& database = request.database;
  const League& league = request.league;
  nlohmann::json members = database.rows(
      R"(SELECT m.id, name, pseudonym, nullif(student_id, student) AS studentId, key_hash ISNULL AS isRemoved, v.id AS version, bot,
        (SELECT count(*) FROM versions WHERE member = m.id) AS uploads, (SELECT state FROM versions WHERE member = m.id ORDER BY state = 'retired', id DESC) AS latest
      FROM members m LEFT JOIN versions v ON member = m.id AND state = 'playing' ORDER BY name COLLATE NOCASE)");
  const auto fit = league.fit();
  for (nlohmann::json& member : members) fit->describe(member);
  nlohmann::json faults = nlohmann::json::array();
  for (const auto& [time, text] : league.faults())
    faults.push_back({{"time", time}, {"text", printable(text)}});
  Words runs;
  for (const std::string_view name : {kFinalFolder, kMarksFolder}) {
    if (holds_run(league.folder() / name)) runs.emplace_back(name);
  }
  return json_text(
      {{"members", members},
       {"queue",
        database.rows("SELECT v.id AS version, member, name, file, uploaded, problem FROM versions "
                      "v JOIN members m ON m.id = member WHERE state = 'waiting' ORDER BY v.id")},
       {"challengesWaiting", database.value("SELECT count(*) FROM challenges WHERE batch ISNULL")},
       {"games", database.value("SELECT coalesce(max(id), 0) FROM games")},
       {"activity", league.activity()},
       {"faults", faults},
       {"runs", runs}});
}

// The body is a roster, or has a name on each line.
std::string invite_listed(LeagueRequest& request) {
  std::vector<Invitee> invitees;
  try {
    if (request.http.has("roster")) invitees = read_roster(request.http.body);
  } catch (const InputError& error) {
    throw InputError("{} {}", excerpt(request.http.text("roster")), error.what());
  }
  for (std::string_view rest = request.http.has("roster") ? ""
                                                          : std::string_view(request.http.body);
       !rest.empty();) {
    if (const std::string_view name = trim(take_line(rest)); !name.empty())
      invitees.push_back({std::string(name)});
  }
  return to_json(invite_members(request.database, invitees));
}

}  // namespace

void add_organiser_routes(Routes& routes, League& league) {
  const auto command = [&](const std::string& name, void (*apply)(LeagueRequest&)) {
    routes["POST /api/" + name] =
        league_route(league, Access::owner, [apply](LeagueRequest& request) {
          apply(request);
          request.league.note_news();
          return std::string("{}");
        });
  };
  routes["GET /api/overview"] = league_route(league, Access::owner, describe_overview);
  (routes["POST /api/members"] = league_route(league, Access::owner, invite_listed)).largest_body =
      kLargestUpload;
  routes["POST /api/renew"] = league_route(league, Access::owner, [](LeagueRequest& request) {
    return to_json(Invited{{bring_back_member(request.database, request.member())}});
  });
  command("remove",
          [](LeagueRequest& request) { remove_member(request.database, request.member()); });
  command("withdraw", [](LeagueRequest& request) {
    withdraw_version(request.database, request.version(request.http.integer("version"))["id"]);
  });
  command("end-other-keys", [](LeagueRequest& request) {
    request.database.rows("DELETE FROM organiser_keys WHERE hash != ?", request.http.caller.id);
  });
}

}  // namespace amazons::host
