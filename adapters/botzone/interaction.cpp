#include "botzone/interaction.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/base/json.hpp"
#include "core/base/text.hpp"
#include "core/records/formats/botzone_json.hpp"

namespace amazons::adapters {

using namespace host;
using nlohmann::json;

namespace {

constexpr int kDeepestJson = 200;  // Writing it out again takes a stack frame for each level.

// Requests and responses in turn, beginning and ending with a request.
std::vector<BotzoneMove> turns_of(const Game& game) {
  std::vector<BotzoneMove> turns;
  if (game.position().to_move() == Side::white) turns.push_back(kNoBotzoneMove);
  for (const Move move : game.moves()) turns.push_back(to_botzone(move));
  return turns;
}

[[noreturn]] void fail_output(std::string_view output, std::string_view advice) {
  throw Forfeit(Reason::protocol,
                fmt::format("answered '{}'. {}", excerpt(trim(output), 120), advice));
}

std::string simple_line(const BotzoneMove& move) { return text_of_numbers(move) + '\n'; }

std::string simple_history(const Game& game, const SavedData& saved, BotzoneLimits /*limits*/) {
  const std::vector<BotzoneMove> turns = turns_of(game);
  std::string text = fmt::format("{}\n", (turns.size() + 1) / 2);
  for (const BotzoneMove& turn : turns) text += simple_line(turn);
  if (!saved.data.empty() || !saved.globaldata.empty()) text += saved.data + '\n';
  if (!saved.globaldata.empty()) text += saved.globaldata + '\n';
  return text;
}

BotzoneOutput parse_simple_output(std::string_view output) {
  take_any_of(output, " \t\n");
  const std::string_view line = take_line(output);
  const auto move = parse_botzone_move(ascii_only(line));
  if (!move) {
    fail_output(line, line.starts_with('{')
                          ? "That is JSON, so name the bot as botzone-json:COMMAND."
                          : "The first line must be six numbers, like 5 0 5 6 2 3.");
  }
  const std::string_view debug = take_line(output);
  const std::string_view data = take_line(output);
  output = output.substr(0, output.find_last_not_of('\n') + 1);
  return {*move, std::string(debug), {std::string(data), std::string(output)}};
}

std::string json_history(const Game& game, const SavedData& saved, BotzoneLimits limits) {
  std::array<std::vector<std::string>, 2> lists;
  std::size_t count = 0;
  for (const BotzoneMove& turn : turns_of(game))
    lists[count++ % 2].push_back(to_botzone_json(turn));
  std::string text = fmt::format(R"({{"requests":[{}],"responses":[{}])", join(lists[0], ","),
                                 join(lists[1], ","));
  if (!saved.data.empty()) text += R"(,"data":)" + saved.data;
  if (!saved.globaldata.empty()) text += R"(,"globaldata":)" + saved.globaldata;
  return text +
         fmt::format(R"(,"time_limit":{},"memory_limit":{}}})", limits.seconds, limits.memory_mb) +
         '\n';
}

// A bot's text is often in GBK or Windows-1252, and JSON is in UTF-8. So each such byte goes
// through the parser as a private character, from U+F700 on. In GBK, Big5 and Shift JIS the second
// byte of a pair can be that of a backslash.
std::string with_bytes_hidden(std::string_view bytes, bool come_in_pairs) {
  std::string text;
  bool is_second = false;
  for (const unsigned char byte : bytes) {
    if (byte >= 0x80 || (is_second && byte == '\\')) {
      text +=
          {'\xef', static_cast<char>(0x9c | byte >> 6), static_cast<char>(0x80 | (byte & 0x3f))};
    } else {
      text += static_cast<char>(byte);
    }
    is_second = come_in_pairs && !is_second && byte >= 0x80;
  }
  return text;
}

std::string with_bytes_restored(std::string_view text) {
  std::string bytes;
  while (!text.empty()) {
    const bool is_hidden = text.size() >= 3 && text[0] == '\xef' && (text[1] & 0xfc) == 0x9c;
    bytes += is_hidden ? static_cast<char>((text[1] & 3) << 6 | (text[2] & 0x3f)) : text[0];
    text.remove_prefix(is_hidden ? 3 : 1);
  }
  return bytes;
}

// Discarded if it is not JSON.
json parse_shallow(std::string_view text) {
  return try_parse_json(text, [&](int depth) {
    if (depth > kDeepestJson)
      fail_output(with_bytes_restored(text),
                  fmt::format("Its JSON nests over {} deep.", kDeepestJson));
  });
}

json parse_all_or_first_line(std::string_view text) {
  json answer = parse_shallow(text);
  text = trim(text);
  return answer.is_discarded() ? parse_shallow(take_line(text)) : answer;
}

BotzoneOutput parse_json_output(std::string_view output) {
  json answer = parse_all_or_first_line(output);
  const bool is_hidden = answer.is_discarded();
  // A JSON library escapes such a backslash like any other, and a printf does not.
  for (const bool come_in_pairs : {false, true}) {
    if (answer.is_discarded())
      answer = parse_all_or_first_line(with_bytes_hidden(output, come_in_pairs));
  }
  if (!answer.is_object()) {
    std::string_view lines = trim(output);
    fail_output(output, parse_botzone_move(take_line(lines))
                            ? "That is simple interaction, so name the bot as botzone:COMMAND."
                            : "It must be one JSON object.");
  }
  json response = answer.value("response", answer);
  if (response.is_string()) response = parse_shallow(response.get<std::string>());

  for (const char* const key : kBotzoneCoordinates) {
    if (!response.contains(key) || !response[key].is_number_integer())
      fail_output(output, fmt::format("Its response needs the whole number {}.", key));
  }
  BotzoneOutput result{botzone_move_from_json(response).value()};
  const auto member = [&](const char* key) {
    return answer[key].is_null() ? "" : json_text(answer[key]);
  };
  result.debug = answer["debug"].is_string() ? answer["debug"].get<std::string>() : member("debug");
  result.saved = {member("data"), member("globaldata")};
  if (!is_hidden) return result;
  result.debug = with_bytes_restored(result.debug);
  for (std::string* const text : {&result.saved.data, &result.saved.globaldata})
    *text = with_bytes_restored(replace_all(*text, "\uF75C", R"(\\)"));  // It must stay JSON.
  return result;
}

}  // namespace

const Interaction kSimpleInteraction{
    simple_history, [](Move move) { return simple_line(to_botzone(move)); }, parse_simple_output};

const Interaction kJsonInteraction{
    json_history, [](Move move) { return to_botzone_json(to_botzone(move)) + '\n'; },
    parse_json_output};

}  // namespace amazons::adapters
