// Following a table, and playing at it.
#include <amazons/legality.hpp>
#include <amazons/notation.hpp>
#include <nlohmann/json.hpp>

#include "core/base/json.hpp"
#include "server/tables/game_download.hpp"
#include "server/tables/routes.hpp"
#include "server/tables/table_json.hpp"
#include "server/tables/table_request.hpp"

namespace amazons::host {
namespace {

constexpr std::int64_t kLongestDelay = 10'000;
constexpr std::int64_t kLongestThought = 30'000;  // Well within a bot's default timeout.

HttpResponse list_arrows(const TableRequest& request) {
  const Position position = request.game().position();
  const Square from = request.square("from");
  const Square to = request.square("to");
  // An arrow can always go back, so this judges the step alone.
  if (const auto cause = why_illegal(position, {from, to, from})) {
    throw InputError("{}-{} is illegal: {}.", to_string(from), to_string(to), *cause);
  }
  nlohmann::json list = nlohmann::json::array();
  position.for_each_arrow(from, to, [&](Square arrow) { list.push_back(to_string(arrow)); });
  return json_text(list);
}

// Without the notes and variations that the caller may not see yet.
HttpResponse saved_game(const TableRequest& request) {
  GameRecord record = request.table().record();
  if (record.clock) record.clock->turn += request.table().time_running();
  if (record.id == kNoId) record.id = 0;
  if (request.role != Role::owner && record.outcome) record.outcome->detail = {};
  const bool holds_back = !request.rights().analyses && !record.tree.is_plain();
  if (!request.rights().analyses) {
    GameTree bare(record.game());
    for (std::size_t i = 0; i < record.length(); ++i)
      bare.main_note(i).time = record.tree.main_note(i).time;
    record.tree = std::move(bare);
    record.tags.clear();
  }
  HttpResponse response = game_download(record, request);
  if (holds_back && request.role == Role::owner) {
    response.headers["Amazons-Note"] = percent_encoded(
        "Saved without its comments and side lines, which come back when the game is over.");
  }
  return response;
}

void add_table_queries(Routes& routes, Tables& tables) {
  const auto query = [&](const std::string& name, HttpResponse (*read)(const TableRequest&)) {
    routes[name] = {Access::guest, [&tables, read](const HttpRequest& request) {
                      return read_table(*table_named_in(tables, request), request, read);
                    }};
  };
  query("GET /api/events", [](const TableRequest& request) -> HttpResponse {
    return request.live.listen(request.role);
  });
  query("GET /api/save", saved_game);
  query("POST /api/arrows", list_arrows);
  query("POST /api/position",
        [](const TableRequest& request) -> HttpResponse { return position_json(request.game()); });
}

}  // namespace

void add_play_routes(Routes& routes, Tables& tables) {
  add_table_queries(routes, tables);
  routes["POST /api/move"] = table_command(tables, Access::guest, [](const TableRequest& request) {
    const Move move = request.move();
    request.require_same_position();
    request.require_seat(request.table().to_move());
    request.table().play(move);
  });
  routes["POST /api/resign"] =
      table_command(tables, Access::guest, [](const TableRequest& request) {
        request.require_seat(request.side());
        request.require_same_game();
        request.table().resign(request.side());
      });
  routes["POST /api/undo"] = table_command(tables, Access::owner, [](const TableRequest& request) {
    request.require_same_game();
    request.table().undo();
  });
  routes["POST /api/redo"] = table_command(tables, Access::owner, [](const TableRequest& request) {
    request.require_same_game();
    request.table().redo();
  });
  routes["POST /api/seat"] = table_command(tables, Access::owner, [](const TableRequest& request) {
    const PlayerMenu& menu = request.live.house().menu;
    request.live.give_seat(request.side(),
                           request.has("rating")
                               ? menu.rated(request.integer("rating"))
                               : menu.all()[request.count("player", menu.all().size() - 1)]);
  });
  routes["POST /api/mode"] = table_command(tables, Access::owner, [](const TableRequest& request) {
    request.live.set_mode(request.choice<Mode>("mode", kModeNames));
  });
  routes["POST /api/tempo"] = table_command(tables, Access::owner, [](const TableRequest& request) {
    request.table().set_tempo({Milliseconds(request.integer("delay", 0, kLongestDelay)),
                               Milliseconds(request.integer("think", 1, kLongestThought))});
  });
}

}  // namespace amazons::host
