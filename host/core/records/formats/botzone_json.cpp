#include "core/records/formats/botzone_json.hpp"

#include <nlohmann/json.hpp>

#include "core/base/json.hpp"
#include "core/base/text.hpp"
#include "core/records/formats.hpp"
#include "core/records/text_lines.hpp"

namespace amazons::host {

namespace {

// Null if it has none, or is no object.
const nlohmann::json& member_of(const nlohmann::json& object, const char* key) {
  static const nlohmann::json none;
  const auto found = object.find(key);
  return found == object.end() ? none : *found;
}

std::string string_in(const nlohmann::json& object, const char* key) {
  const nlohmann::json& value = member_of(object, key);
  return value.is_string() ? value.get<std::string>() : "";
}

// Six -1s stand for no move, and are passed over.
void add_botzone_move(GameRecord& record, const nlohmann::json& value) {
  const auto numbers = botzone_move_from_json(value);
  if (numbers == kNoBotzoneMove) return;
  const auto move = numbers ? from_botzone(*numbers) : std::nullopt;
  if (!move) {
    throw InputError("move {} is not a move. It needs x0, y0, x1, y1, x2 and y2, from 0 to 7.",
                     record.length() + 1);
  }
  record.add_move(*move);
}

GameRecord read_botzone_input(const nlohmann::json& input) {
  const nlohmann::json& requests = member_of(input, "requests");
  const nlohmann::json& responses = member_of(input, "responses");
  if (!requests.is_array() || !(responses.is_array() || responses.is_null()) ||
      (requests.size() != responses.size() + 1 && requests.size() != responses.size())) {
    throw InputError("its requests and responses must be lists, with one request more.");
  }
  GameRecord record = GameRecord::from(botzone_start());
  for (std::size_t i = 0; i < requests.size(); ++i) {
    add_botzone_move(record, requests[i]);
    if (i < responses.size()) add_botzone_move(record, responses[i]);
  }
  return record;
}

// The first mover is player 0.
constexpr const char* key_of_player(Side side) { return side == Side::white ? "0" : "1"; }

std::string name_of_player(const nlohmann::json& player) {
  for (const char* const key : {"name", "bot", "user"}) {
    if (std::string name = string_in(player, key); !name.empty()) return name;
  }
  return "";
}

std::optional<Side> side_with_more(const nlohmann::json& white, const nlohmann::json& black) {
  if (!white.is_number() || !black.is_number() || white == black) return std::nullopt;
  return white > black ? Side::white : Side::black;
}

std::optional<Side> winner_of_match(const nlohmann::json& match, const nlohmann::json& finish) {
  const nlohmann::json& points = member_of(finish, "content");
  if (const auto side = side_with_more(member_of(points, "0"), member_of(points, "1"))) return side;
  const nlohmann::json& scores = member_of(match, "scores");
  return scores.is_array() && scores.size() == 2 ? side_with_more(scores[0], scores[1])
                                                 : std::nullopt;
}

Reason reason_for_verdict(std::string_view error) {
  if (error.empty()) return Reason::unknown;
  if (error == "INVALIDMOVE") return Reason::illegal_move;
  if (error.ends_with("_TLE")) return Reason::time;
  return error.ends_with("_RE") || error.ends_with("_MLE") ? Reason::crash : Reason::protocol;
}

GameRecord read_botzone_log(const nlohmann::json& match) {
  const nlohmann::json& log = match.at("log");
  const auto is_of_match = [](const nlohmann::json& entry) {
    return entry.contains("output") || entry.contains("0") || entry.contains("1");
  };
  if (!log.is_array() || std::ranges::none_of(log, is_of_match))
    throw InputError("its log is not that of a Botzone match, so it is no record.");
  static const nlohmann::json none;
  const nlohmann::json& last = member_of(log.back(), "output");
  const nlohmann::json& finish = string_in(last, "command") == "finish" ? last : none;
  const std::string error = string_in(member_of(finish, "display"), "err");

  std::vector<const nlohmann::json*> answers;
  for (const nlohmann::json& entry : log) {
    for (const Side side : kSides) {
      if (entry.contains(key_of_player(side))) answers.push_back(&entry[key_of_player(side)]);
    }
  }
  if (!error.empty() && !answers.empty()) answers.pop_back();  // It is what lost the game.
  GameRecord record = GameRecord::from(botzone_start());
  for (const nlohmann::json* const answer : answers)
    add_botzone_move(record,
                     member_of(*answer, answer->contains("response") ? "response" : "content"));

  if (const nlohmann::json& players = member_of(match, "players");
      players.is_array() && players.size() == 2)
    record.names = {name_of_player(players[0]), name_of_player(players[1])};
  record.event = string_in(match, "_id");
  if (const auto winner = winner_of_match(match, finish))
    record.outcome = Outcome{*winner, reason_for_verdict(error), {error}};
  return record;
}

bool begins_botzone_json(std::string_view text) {
  const std::string_view line = start_of_line(text);
  return kJsonRecords.begins(text) && (line.find(R"("requests")") != std::string_view::npos ||
                                       line.find(R"("log")") != std::string_view::npos);
}

}  // namespace

std::optional<BotzoneMove> botzone_move_from_json(const nlohmann::json& move) {
  if (move.is_string()) {
    const auto& text = move.get_ref<const std::string&>();
    constexpr std::size_t kLongestMove = 200;
    if (text.size() > kLongestMove) return std::nullopt;
    const nlohmann::json inner = try_parse_json(text);
    return inner.is_object() ? botzone_move_from_json(inner) : parse_botzone_move(trim(text));
  }
  BotzoneMove numbers{};
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const nlohmann::json& number = member_of(move, kBotzoneCoordinates[i]);
    if (!number.is_number_integer()) return std::nullopt;
    numbers[i] = number;
  }
  return numbers;
}

std::string to_botzone_json(const BotzoneMove& numbers) {
  nlohmann::json object;
  for (std::size_t i = 0; i < numbers.size(); ++i) object[kBotzoneCoordinates[i]] = numbers[i];
  return json_text(object);
}

bool is_botzone_game(const nlohmann::json& object) {
  return !object.contains("moves") && (object.contains("log") || object.contains("requests"));
}

GameRecord record_from_botzone(const nlohmann::json& object) {
  return object.contains("log") ? read_botzone_log(object) : read_botzone_input(object);
}

extern const RecordFormat kBotzoneJsonRecords{
    "botzone-json", begins_botzone_json,
    [](std::string_view& text, ReadContext& context) { return kJsonRecords.take(text, context); },
    [](std::string_view& text, ReadContext& context) { kJsonRecords.skip(text, context); }};

}  // namespace amazons::host
