#include "server/tables/stored_game.hpp"

#include <nlohmann/json.hpp>

#include "core/base/text.hpp"
#include "core/game/game_json.hpp"

namespace amazons::host {
namespace {

constexpr int kTableVersion = 1;
constexpr std::array<std::string_view, 3> kSitterNames{"person", "guest", "bot"};

template <class Enum, class Names>
Enum stored_choice(const nlohmann::json& name, const Names& names) {
  const auto found = std::ranges::find(names, name.get<std::string>());
  if (found == names.end()) throw InputError("its table has the unknown word {}.", json_text(name));
  return static_cast<Enum>(found - names.begin());
}

void read_table(const nlohmann::json& table, StoredGame& game) {
  if (table.at("version") > kTableVersion)
    throw InputError("it is from a later version of amazons-host. Open it with that.");
  TableState state{stored_choice<Mode>(table.at("mode"), kModeNames),
                   {Milliseconds(table.at("delay_ms").get<std::uint16_t>()),
                    Milliseconds(table.at("think_ms").get<std::uint16_t>())}};
  if (table.contains("undone")) state.undone = record_from_json(table["undone"]);
  for (const auto& line : table.at("former")) state.former.push_back(record_from_json(line));
  table.at("credits").get_to(state.credits.moves);
  for (const Side side : kSides) {
    const auto& seat = table.at(to_string(side));
    game.seated[side] = {stored_choice<Sitter>(seat.at("kind"), kSitterNames), seat.at("name")};
    state.is_awaited[side] = seat.at("awaited");
    state.credits.recorded[side] = seat.at("recorded");
    state.credits.at_end[side] = seat.at("at_end");
  }
  for (const auto& [name, id] : table.at("links").items())
    game.links[stored_choice<Role>(name, kLinkNames)] = id;
  game.rematch = table.at("rematch");
  game.state = state;
}

}  // namespace

std::string to_json_line(const StoredGame& game) {
  std::string line = to_json_line(game.record);
  if (!game.state) return line;
  nlohmann::json table{{"version", kTableVersion},
                       {"mode", kModeNames[static_cast<std::size_t>(game.state->mode)]},
                       {"delay_ms", game.state->tempo.delay.count()},
                       {"think_ms", game.state->tempo.think.count()},
                       {"credits", game.state->credits.moves},
                       {"links", nlohmann::json::object()},
                       {"rematch", game.rematch}};
  for (const Side side : kSides) {
    table[to_string(side)] = {
        {"kind", kSitterNames[static_cast<std::size_t>(game.seated[side].kind)]},
        {"name", game.seated[side].name},
        {"awaited", game.state->is_awaited[side]},
        {"recorded", game.state->credits.recorded[side]},
        {"at_end", game.state->credits.at_end[side]}};
  }
  for (const Role role : kLinkRoles) {
    if (!game.links[role].empty())
      table["links"][std::string(kLinkNames[static_cast<std::size_t>(role)])] = game.links[role];
  }
  if (game.state->undone) table["undone"] = parse_json(to_json_line(*game.state->undone));
  table["former"] = nlohmann::json::array();
  for (const GameRecord& former : game.state->former)
    table["former"].push_back(parse_json(to_json_line(former)));
  line.pop_back();
  return line + R"(,"table":)" + json_text(table) + '}';
}

StoredGame parse_stored_game(std::string_view text) try {
  const nlohmann::json object = parse_json(text);
  StoredGame game{.record = record_from_json(object), .is_from_file = true};
  if (object.contains("table")) read_table(object["table"], game);
  return game;
} catch (const nlohmann::json::exception& error) {
  throw InputError("it is damaged: {}.", excerpt(utf8_only(error.what()), 200));
}

}  // namespace amazons::host
