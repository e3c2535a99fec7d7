#include "league/routes/tables_of_league.hpp"

#include "core/base/json.hpp"
#include "league/folders.hpp"
#include "league/members.hpp"
#include "league/trials.hpp"
#include "league/versions.hpp"
#include "server/tables/routes.hpp"
#include "server/tables/table_json.hpp"

namespace amazons::host {
namespace {

constexpr int kMostTablesInDay = 50;         // Of each member.
constexpr int kMostTablesWithOneMember = 5;  // In a day, so that nobody can fill another's list.
constexpr int kTablesListed = 50;
// Each holds a process, and thinks on the same cores as the ladder's bots.
constexpr std::size_t kMostBotsAtTables = 8;
constexpr std::chrono::minutes kPatienceWithPerson{15};
constexpr std::string_view kBeforeVersion = ", version ";

}  // namespace

TablesOfLeague::TablesOfLeague(League& league)
    : league_(league),
      menu_(Catalog(league.folder(), {})),
      library_(league.folder() / kTablesFolder),
      tables_({menu_, library_, [](const std::string&) { return true; }, false}, {}) {
  menu_.look_up_others_with([this](const std::string& name) { return starter_named(name); });
}

// Only the league seats a bot, so a member whose name looks like one gains nothing by it.
BotStarter TablesOfLeague::starter_named(const std::string& name) const {
  const std::size_t last = name.rfind(kBeforeVersion);
  const auto version = last == std::string::npos
                           ? std::nullopt
                           : parse_integer(name.substr(last + kBeforeVersion.size()));
  const std::string level =
      name.starts_with(kNameOfLevels) ? name.substr(kNameOfLevels.size()) : "";
  if (!version && level.empty()) return nullptr;
  const auto bot = league_.connect().value(
      "SELECT bot FROM versions WHERE id = ? UNION ALL SELECT id FROM bots WHERE member ISNULL AND "
      "identity = ?",
      version.value_or(0), level);
  if (bot.is_null()) return nullptr;
  return starter_of(std::make_shared<BotToBuild>([&league = league_, bot] {
    Database database = league.connect();
    return build_in_league(league, entry_of_bot(database, bot));
  }));
}

// One lost file must not keep the members from all their other games.
std::optional<StoredGame> TablesOfLeague::read_or_note(const std::string& id) const try {
  return library_.read(id);
} catch (const std::runtime_error& error) {
  league_.note_fault(fmt::format("the game in person {} is left out: {}", id, error.what()));
  return std::nullopt;
}

// A member has one such game at a time. One that is left behind ends as resigned.
void TablesOfLeague::make_room_for_bot(Database& database, Id member) {
  std::size_t in_use = 0;
  for (const auto& row : database.rows(
           "SELECT id, member FROM tables WHERE holds_bot ORDER BY member = ? DESC", member)) {
    const std::string id = row["id"];
    const auto game = read_or_note(id);
    const bool is_over = !game || game->record.outcome;
    if (!is_over && row["member"] != member &&
        (library_.age(id) < kPatienceWithPerson || in_use + 1 < kMostBotsAtTables)) {
      ++in_use;
      continue;
    }
    if (!is_over) {
      tables_.open(id, {Access::owner})->change({Access::owner}, [](LiveTable& live, Role) {
        if (!live.table().outcome())
          live.table().resign(live.table().is_person(Side::white) ? Side::white : Side::black);
      });
    }
    database.rows("UPDATE tables SET holds_bot = 0 WHERE id = ?", id);
  }
  if (in_use >= kMostBotsAtTables)
    throw Refusal(
        429,
        "As many people are playing bots as the league has room for. Try again in a few minutes.");
}

// Both sides see the names on a table, so those are the ones that everybody sees.
std::string TablesOfLeague::begin_game(LeagueRequest& request) {
  const std::scoped_lock lock(beginning_);
  Database& database = request.database;
  const Id member = request.own_member();
  const auto side = parse_side(request.http.text("side"));
  if (!side) throw InputError("side must be white or black.");
  if (database.value("SELECT count(*) FROM tables WHERE member = ? AND begun > ?", member,
                     unix_time() - kSecondsInDay) >= kMostTablesInDay) {
    throw Refusal(429, fmt::format("You have begun {} games in the last 24 hours. Try again later.",
                                   kMostTablesInDay));
  }
  const std::string name_sql =
      Viewer{.sees_names = !league_.terms().settings.has_pseudonyms}.name_sql();
  const auto name_of_member = [&](const nlohmann::json& id) {
    return database.value(fmt::format("SELECT {} FROM members m WHERE id = ?", name_sql), id)
        .get<std::string>();
  };
  StoredGame game{{.tree = GameTree(league_.terms().batch().board)}};
  if (request.http.has("clock")) {
    PlayerLimits().set("tc", request.http.text("clock"),
                       "the clock");  // Before another game is resigned for this.
    game.record.clock = {request.http.text("clock")};
  }
  const auto seat = [&](Side colour, Id id) {
    game.seated[colour] = {Sitter::guest, name_of_member(id)};
    game.links[role_of(colour)] = caller_id_of(id);
  };
  seat(*side, member);
  nlohmann::json other;
  if (request.http.has("bot")) {
    const nlohmann::json bot = request.opponent_bot();
    game.seated[opponent(*side)] = {
        Sitter::bot, bot["member"].is_null()
                         ? std::string(kNameOfLevels) + bot["identity"].get<std::string>()
                         : fmt::format("{}{}{}", name_of_member(bot["member"]), kBeforeVersion,
                                       bot["version"].get<Id>())};
    make_room_for_bot(database, member);
  } else {
    other = database.value(
        fmt::format("SELECT id FROM members m WHERE {} = ? AND id != ? AND key_hash NOTNULL",
                    name_sql),
        request.http.text("opponent"), member);
    if (other.is_null())
      throw Refusal(404, "There is no other member of that name. Choose one from the list.");
    if (database.value(
            "SELECT count(*) FROM tables WHERE member = ? AND opponent = ? AND begun > ?", member,
            other, unix_time() - kSecondsInDay) >= kMostTablesWithOneMember) {
      throw Refusal(
          429,
          fmt::format("You have begun {} games with them in the last 24 hours. Try again later.",
                      kMostTablesWithOneMember));
    }
    seat(opponent(*side), other);
  }
  game.state = {.mode = Mode::play, .is_awaited = {true, true}};
  const std::string id = tables_.create(game);
  database.rows("INSERT INTO tables VALUES (?, ?, ?, ?, ?)", id, member, other, unix_time(),
                other.is_null());
  return json_text({{"id", id}});
}

std::string TablesOfLeague::list_games(LeagueRequest& request) const {
  const Id member = request.member();
  nlohmann::json games = nlohmann::json::array();
  for (const auto& row : request.database.rows("SELECT id, begun FROM tables WHERE member = ?1 OR "
                                               "opponent = ?1 ORDER BY rowid DESC LIMIT ?2",
                                               member, kTablesListed)) {
    std::string id = row["id"];
    auto found = read_or_note(id);
    while (found && !found->rematch.empty()) found = read_or_note(id = found->rematch);
    if (!found) continue;
    // The row moves on to the last rematch, so that no chain is followed twice.
    if (id != row["id"].get<std::string>())
      request.database.rows("UPDATE tables SET id = ? WHERE id = ?", id, row["id"]);
    const StoredGame& game = *found;
    nlohmann::json summary = summarise(game.record);
    summary.update({{"id", id},
                    {"begun", row["begun"]},
                    {"side", game.links[Role::white] == caller_id_of(member) ? "white" : "black"},
                    {"isMyTurn", !game.record.outcome &&
                                     game.links[role_of(game.record.game().position().to_move())] ==
                                         caller_id_of(member)}});
    games.push_back(std::move(summary));
  }
  const std::string others = fmt::format(
      "SELECT {} AS name FROM members m WHERE id != ? AND key_hash NOTNULL ORDER BY 1 COLLATE "
      "NOCASE",
      request.viewer().name_sql());
  return json_text({{"games", games}, {"members", request.database.rows(others, member)}});
}

void TablesOfLeague::add_routes(Routes& routes) {
  Routes of_board;
  add_play_routes(of_board, tables_);
  add_offer_routes(of_board, tables_);
  std::ranges::copy_if(of_board, std::inserter(routes, routes.end()),
                       [](const auto& route) { return route.second.access == Access::guest; });
  routes["POST /api/tables"] = league_route(
      league_, Access::guest, [this](LeagueRequest& request) { return begin_game(request); });
  routes["GET /api/tables"] = league_route(
      league_, Access::guest, [this](LeagueRequest& request) { return list_games(request); });
  // Whoever had the old link must not go on listening.
  for (const char* const name : {"POST /api/renew", "POST /api/remove"}) {
    routes[name].answer = [this, answer = routes[name].answer](const HttpRequest& request) {
      HttpResponse response = answer(request);
      tables_.hang_up_on(caller_id_of(request.integer("member")));
      return response;
    };
  }
}

}  // namespace amazons::host
