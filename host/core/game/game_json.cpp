#include "core/game/game_json.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <amazons/notation.hpp>
#include <nlohmann/json.hpp>
#include <ranges>

#include "core/base/errors.hpp"
#include "core/base/text.hpp"

namespace amazons::host {

namespace {

using nlohmann::json;

// Building a JSON tree for the lists would cost as much as refereeing their moves.
template <class Items, class Append>
void append_list(std::string& line, std::string_view key, const Items& items, Append append) {
  line.append(",\"").append(key).append("\":[");
  for (const auto& item : items) {
    append(item);
    line += ',';
  }
  if (line.back() == ',') line.pop_back();
  line += ']';
}

// Null if it is missing or null.
const json* field(const json& object, const char* key, bool (json::*fits)() const noexcept,
                  std::string_view kind) {
  const auto found = object.find(key);
  if (found == object.end() || found->is_null()) return nullptr;
  if (!((*found).*fits)()) throw InputError("\"{}\" must be {}.", key, kind);
  return &*found;
}

std::optional<std::string> text_field(const json& object, const char* key) {
  const json* const text = field(object, key, &json::is_string, "text");
  return text == nullptr ? std::nullopt : std::optional(text->get<std::string>());
}

std::optional<std::size_t> count_field(const json& object, const char* key) {
  const json* const count = field(object, key, &json::is_number_unsigned, "a whole number");
  return count == nullptr ? std::nullopt : std::optional(count->get<std::size_t>());
}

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

void read_notes(const json& object, GameTree& tree) {
  const json* const times = field(object, "times_ms", &json::is_array, "a list");
  const json* const scores = field(object, "scores", &json::is_array, "a list");
  for (std::size_t i = 0; i < tree.size(); ++i) {
    if (times != nullptr && i < times->size() && (*times)[i].is_number_unsigned()) {
      tree.main_note(i).time = Milliseconds((*times)[i].get<std::uint32_t>());
    }
    if (scores == nullptr || i >= scores->size()) continue;
    for (const bool proven : {false, true}) {
      const json* const value =
          field((*scores)[i], proven ? "mate" : "cp", &json::is_number_integer, "a whole number");
      if (value != nullptr) tree.main_note(i).score = Score{value->get<std::int32_t>(), proven};
    }
  }
}

}  // namespace

json parse_json(std::string_view text) { return json::parse(text); }

json try_parse_json(std::string_view text, const std::function<void(int)>& on_depth) {
  const json::parser_callback_t callback = [&](int depth, json::parse_event_t, json&) {
    on_depth(depth);
    return true;
  };
  return json::parse(text, on_depth ? callback : nullptr, false);
}

std::string json_text(const json& value) {
  return value.dump(-1, ' ', false, json::error_handler_t::replace);
}

std::string json_string(std::string_view text) { return json_text(text); }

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
  append_list(line, "moves", record.game().moves(),
              [&](Move move) { ((line += '"') += to_string(move)) += '"'; });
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
  const auto plies = std::views::iota(std::size_t{0}, record.length());
  append_list(line, "times_ms", plies, [&](std::size_t i) {
    const MoveNote& note = record.tree.main_note(i);
    line += note.time ? fmt::format_int(whole_ms(*note.time)).c_str() : "null";
  });
  append_list(line, "scores", plies,
              [&](std::size_t i) { line += json_score(record.tree.main_note(i).score); });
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
  return line += '}';
}

GameRecord record_from_json(const json& object, const Position& default_start) {
  const json* const moves = field(object, "moves", &json::is_array, "a list");
  const auto start = text_field(object, "start");
  if (moves == nullptr && !start) throw InputError(R"(a game needs "moves", a list of moves.)");
  GameRecord record{
      .names = {text_field(object, "white").value_or(""), text_field(object, "black").value_or("")},
      .tree = GameTree(Game(start ? read_fen(*start) : default_start)),
      .outcome = read_outcome(object)};
  record.id = count_field(object, "id").value_or(kNoId);
  if (const auto event = object.find("event"); event != object.end() && event->is_string())
    record.event = *event;
  if (const auto date = object.find("date"); date != object.end() && date->is_string()) {
    record.read_date(date->get<std::string>());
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
  for (std::size_t i = 0; moves != nullptr && i < moves->size(); ++i) {
    const json& move = (*moves)[i];
    if (!move.is_string()) throw InputError(R"(move {} must be text like "d1-d7/g7".)", i + 1);
    const std::string_view written = trim(move.get_ref<const std::string&>());
    const auto parsed = parse_move(written);
    if (!parsed) record.game().fail_unreadable(written);
    record.add_move(*parsed);
  }
  read_notes(object, record.tree);
  return record;
}

}  // namespace amazons::host
