#include "core/game/game_json.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <amazons/notation.hpp>
#include <nlohmann/json.hpp>

#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "core/game/json_fields.hpp"
#include "core/game/tags.hpp"
#include "core/game/tree_json.hpp"

namespace amazons::host {

namespace {

using nlohmann::json;

std::optional<Outcome> read_outcome(const json& object) {
  const auto winner = text_field(object, "winner");
  if (!winner) return std::nullopt;
  const auto side = parse_side(*winner);
  if (!side) {
    throw InputError(R"("winner" is '{}', but must be white or black.)", excerpt(*winner));
  }
  const auto name = text_field(object, "reason");
  const auto reason = name ? parse_reason(lower(*name)) : Reason::unknown;
  if (!reason) {
    throw InputError(R"("reason" is '{}', but must be one of: {}.)", excerpt(name.value_or("")),
                     fmt::join(kReasonNames, ", "));
  }
  const auto cause = text_field(object, object.contains("cause") ? "cause" : "detail");
  return Outcome{*side, *reason, {cause.value_or(""), text_field(object, "stderr").value_or("")}};
}

}  // namespace

std::string json_score(const std::optional<Score>& score) {
  if (!score) return "null";
  return std::string(score->proven ? R"({"mate":)" : R"({"cp":)")
             .append(fmt::format_int(score->value).c_str()) += '}';
}

std::string to_json_line(const GameRecord& record) {
  const auto or_null = [](std::string_view text) {
    return text.empty() ? "null" : json_string(text);
  };
  std::string line = fmt::format(R"({{"id":{},"white":{},"black":{},"start":"{}")",
                                 record.id == kNoId ? "null" : std::to_string(record.id),
                                 or_null(record.names.white), or_null(record.names.black),
                                 to_fen(record.game().start()));
  append_json_moves(line, record.tree, record.tree.main_nodes());
  if (const auto& outcome = record.outcome; outcome && outcome->reason == Reason::unknown) {
    line += fmt::format(R"(,"winner":"{}","reason":null,"detail":{})", to_string(outcome->winner),
                        or_null(outcome->detail.text()));
  } else if (outcome) {
    line += fmt::format(R"(,"winner":"{}","reason":"{}","detail":{})", to_string(outcome->winner),
                        name_of(outcome->reason), json_string(outcome->detail.text()));
    if (const auto& [cause, errors, culprit] = outcome->detail; !errors.empty())
      line += fmt::format(R"(,"cause":{},"stderr":{})", json_string(cause), json_string(errors));
  } else {
    line += R"(,"winner":null,"reason":null,"detail":null)";
  }
  append_json_notes(line, record.tree, record.tree.main_nodes());
  for (const Side side : kSides) {
    if (const auto& cpu = record.cpu[side])
      line += fmt::format(R"(,"{}_cpu_ms":{})", to_string(side), whole_ms(*cpu));
  }
  if (record.round) line += fmt::format(R"(,"round":{})", *record.round + 1);
  if (record.revision > 0) line += fmt::format(R"(,"revision":{})", record.revision);
  if (!record.event.empty()) line += R"(,"event":)" + json_string(record.event);
  if (!record.date.empty()) line += R"(,"date":)" + json_string(record.date);
  if (record.clock) {
    line += fmt::format(R"(,"clock":{{"tc":{},"turn_ms":{}}})", json_string(record.clock->tc),
                        whole_ms(record.clock->turn));
  }
  append_json_pairs(line, "tags", tags_to_write(record));
  append_json_study(line, record.tree);
  return line += '}';
}

GameRecord record_from_json(const json& object, const Position& default_start) {
  const json* const moves = json_field(object, "moves", &json::is_array, "a list");
  const auto start = text_field(object, "start");
  if (moves == nullptr && !start) throw InputError(R"(a game needs "moves", a list of moves.)");
  GameRecord record{
      .names = {text_field(object, "white").value_or(""), text_field(object, "black").value_or("")},
      .tree = GameTree(Game(start ? read_fen(*start) : default_start)),
      .outcome = read_outcome(object)};
  record.id = count_field(object, "id").value_or(kNoId);
  if (const auto event = object.find("event"); event != object.end() && event->is_string())
    record.event = *event;
  record.tags = read_json_pairs(object, "tags");
  if (const auto date = object.find("date"); date != object.end() && date->is_string()) {
    read_date(record, date->get<std::string>());
  }
  if (const auto clock = object.find("clock"); clock != object.end() && clock->contains("tc")) {
    const auto turn = static_cast<std::uint32_t>(count_field(*clock, "turn_ms").value_or(0));
    record.clock = {text_field(*clock, "tc").value_or(""), Milliseconds(turn)};
  }
  record.revision = count_field(object, "revision").value_or(0);
  if (const auto round = count_field(object, "round").value_or(0); round > 0)
    record.round = round - 1;
  for (const Side side : kSides) {
    const auto cpu = count_field(object, (to_string(side) + "_cpu_ms").c_str());
    if (cpu) record.cpu[side] = Milliseconds(static_cast<std::uint32_t>(*cpu));
  }
  read_json_tree(object, record.tree);
  return record;
}

}  // namespace amazons::host
