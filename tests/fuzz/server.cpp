// A request's head, as anybody can send it, and a game's file in the board's library.
#include "server/http/site.hpp"
#include "server/tables/stored_game.hpp"
#include "targets.hpp"

namespace amazons::fuzz {

using namespace host;

namespace {

// The lines are the method, the target, and a value for each header that is asked for.
void admit_head(std::string_view text) {
  const Site site{
      {{"GET /", {Access::visitor, {}}}, {"POST /api/*", {Access::owner, {}}}},
      [](const std::string& key) { return key == "k" ? Caller{Access::guest} : Caller{}; },
      "0123456789abcdef",
      "https://example.org/a/",
      true};
  const auto verdict = site.admit({take_line(text), take_line(text),
                                   [&](const char*) { return std::string(take_line(text)); }, 0});
  const auto* const call = std::get_if<RouteCall>(&verdict);
  require(call == nullptr ? std::get<HttpResponse>(verdict).status / 100 == 4
                          : call->route->access != Access::owner);
}

void open_stored_game(std::string_view text) {
  const StoredGame game = parse_stored_game(text);
  const std::string line = to_json_line(game);
  require(to_json_line(parse_stored_game(line)) == line);
  Table(game.record, game.seated, {}, game.state).advance();
}

}  // namespace

void add_server_targets(Targets& targets) {
  targets["request"] = admit_head;
  targets["stored-game"] = open_stored_game;
}

}  // namespace amazons::fuzz
