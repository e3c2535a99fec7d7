// The games of a member's bots, their logs, and challenges.
#include "core/game/game_json.hpp"
#include "league/games.hpp"
#include "league/members.hpp"
#include "league/routes/league_request.hpp"

namespace amazons::host {
namespace {

constexpr int kGamesOfLeaguePage = 50;
constexpr int kMostChallengesInDay = 30;
constexpr int kMostChallengesWaiting = 3;

// The name and the member of each side's bot, for the games `g`.
std::string sides_sql(const Viewer& viewer) {
  const auto side = [&](const char* colour) {
    return fmt::format(
        R"((SELECT coalesce({1}, iif(identity LIKE 'level %', '{2}', '') || identity) FROM bots b LEFT JOIN members m ON m.id = member WHERE b.id = g.{0}) AS {0},
        (SELECT member FROM bots WHERE id = g.{0}) AS {0}_member)",
        colour, viewer.name_sql(), kNameOfLevels);
  };
  return side("white") + ',' + side("black");
}

// The latest first, from `before` on, and perhaps only of one `kind`.
std::string list_own_games(LeagueRequest& request) {
  const nlohmann::json bot = request.version(request.http.integer("version"))["bot"];
  nlohmann::json games = request.database.rows(
      fmt::format(
          R"(SELECT g.id, kind, winner, reason, moves, played, iif(g.white = ?1, 'white', 'black') AS side, {}
          FROM games g JOIN batches t ON t.id = batch WHERE (g.white = ?1 OR g.black = ?1) AND g.id < ?2 AND ?4 IN ('', kind) ORDER BY g.id DESC LIMIT ?3)",
          sides_sql(request.viewer())),
      bot, request.http.has("before") ? request.http.integer("before") : INT64_MAX,
      kGamesOfLeaguePage + 1, request.http.has("kind") ? request.http.text("kind") : "");
  const bool has_more = games.size() > kGamesOfLeaguePage;
  if (has_more) games.erase(kGamesOfLeaguePage);
  for (nlohmann::json& game : games) {
    for (const Side side : kSides) game.erase(to_string(side) + "_member");
  }
  return json_text({{"games", games}, {"hasMore", has_more}});
}

struct OwnGame : LeagueGame {
  BySide<bool> is_own;
};

// An account of a forfeit quotes the loser's words, so only the loser gets it.
OwnGame own_game(LeagueRequest& request) {
  nlohmann::json row = request.database.row(
      fmt::format("SELECT g.id, {} FROM games g WHERE g.id = ?", sides_sql(request.viewer())),
      request.http.integer("id"));
  BySide<bool> is_own;
  for (const Side side : kSides)
    is_own[side] = !row.is_null() && (request.is_organiser() ||
                                      row[to_string(side) + "_member"] == request.own_member());
  if (!is_own.white && !is_own.black) throw Refusal(404, "You have no such game.");
  OwnGame game{fetch_game(request.database, request.league.folder(), row["id"]), is_own};
  GameRecord& record = game.record;
  record.names = {row["white"], row["black"]};
  record.event = request.league.terms().settings.title;
  Outcome& outcome = record.outcome.value();
  const Failure detail{request.league.without_paths(outcome.detail.cause),
                       request.league.without_paths(outcome.detail.errors)};
  outcome.detail = is_own[opponent(outcome.winner)] ? detail : Failure();
  return game;
}

std::string describe_own_game(LeagueRequest& request) {
  const OwnGame game = own_game(request);
  nlohmann::json logs = nlohmann::json::object();
  for (const Side side : kSides) {
    if (game.is_own[side] && is_file(game.logs[side]))
      logs[to_string(side)] =
          request.league.without_paths(read_start_of_file(game.logs[side], kMiB));
  }
  return fmt::format(R"({{"game":{},"logs":{}}})", to_json_line(game.record), json_text(logs));
}

std::string challenge(LeagueRequest& request) {
  Database& database = request.database;
  const Id member = request.own_member();
  database.transaction([&] {
    if (request.league.terms().is_past_deadline())
      throw Refusal(403, "The deadline has passed, so only the final is played.");
    const auto own =
        database.value("SELECT bot FROM versions WHERE member = ? AND state = 'playing'", member);
    const auto other = request.opponent_bot()["id"];
    if (own.is_null() || own == other)
      throw Conflict(
          "A challenge needs a playing bot of yours, and another one. Upload yours first.");
    const auto had = database.row(
        "SELECT count(*) AS today, count(*) - count(batch) AS waiting FROM challenges WHERE member "
        "= ? AND asked > ?",
        member, unix_time() - kSecondsInDay);
    if (had["today"] >= kMostChallengesInDay || had["waiting"] >= kMostChallengesWaiting) {
      throw Refusal(429,
                    fmt::format("You have {} challenges a day, and {} at a time. Try again later.",
                                kMostChallengesInDay, kMostChallengesWaiting));
    }
    database.rows("INSERT INTO challenges (member, bot, opponent, asked) VALUES (?, ?, ?, ?)",
                  member, own, other, unix_time());
  });
  request.league.note_news();
  return "{}";
}

}  // namespace

void add_game_routes(Routes& routes, League& league) {
  routes["GET /api/games"] = league_route(league, Access::guest, list_own_games);
  routes["GET /api/game"] = league_route(league, Access::guest, describe_own_game);
  routes["POST /api/challenge"] = league_route(league, Access::guest, challenge);
}

}  // namespace amazons::host
