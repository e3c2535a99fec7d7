// JSON that holds games: one, a list, a run's results, a journal, or Botzone's.
#include <nlohmann/json.hpp>

#include "core/base/text.hpp"
#include "core/game/game_json.hpp"
#include "core/journal/header.hpp"
#include "core/records/formats.hpp"
#include "core/records/formats/botzone_json.hpp"
#include "core/records/text_lines.hpp"

namespace amazons::host {

namespace {

bool take_list_of_games(std::string_view& text) {
  std::string_view rest = text;
  for (const std::string_view token : {R"("games")", ":", "["}) {
    if (!equal_ignoring_case(rest.substr(0, token.size()), token)) return false;
    rest.remove_prefix(token.size());
    skip_blanks(rest);
  }
  text = rest;
  return true;
}

enum class Reached : std::uint8_t { end_of_object, list_of_games, damage };

// A list of games can be far larger than memory, so it is cut up before it is parsed. The text is
// just inside an object.
Reached skip_members(std::string_view& text, std::size_t& values) {
  for (std::size_t depth = 1; !text.empty();) {
    const char c = text.front();
    if (c == ',' || c == '{' || c == '[') ++values;
    if (c == '"' && depth == 1 && take_list_of_games(text)) return Reached::list_of_games;
    std::size_t last = 0;
    if (c == '"') {
      for (last = 1; last < text.size() && text[last] != '"' && text[last] != '\n';) {
        last += text[last] == '\\' ? 2 : 1;
      }
    }
    const bool broken = last >= text.size() || (c == '"' && text[last] == '\n');
    text.remove_prefix(std::min(last + 1, text.size()));
    if (broken) break;
    if (c == '{' || c == '[') check_nesting(++depth);
    if ((c == '}' || c == ']') && --depth == 0) return Reached::end_of_object;
  }
  return Reached::damage;
}

Reached skip_members(std::string_view& text) {
  std::size_t values = 0;
  return skip_members(text, values);
}

[[noreturn]] void fail_json(std::string_view cause) {
  throw InputError("the JSON is broken: {}. Mend it, or take this game out.", excerpt(cause, 200));
}

// Takes what follows a game of a list, or stands for the games of an empty one.
void take_end_of_element(std::string_view& text, ReadContext& context) {
  skip_blanks(text);
  if (take_prefix(text, ",")) skip_blanks(text);
  if (text.empty()) fail_json("it ends inside the list of games");
  if (!take_prefix(text, "]")) {
    if (!text.starts_with('{'))
      fail_json("the list of games holds something that is not an object");
    return;
  }
  context.in_json_list = false;
  if (std::exchange(context.in_json_object, false) &&
      skip_members(text) != Reached::end_of_object) {
    fail_json("the object around the games is not closed");
  }
}

// The object is at the front of the text.
nlohmann::json parse_object(std::string_view object, std::string_view& text) {
  try {
    return parse_json(object);
  } catch (const nlohmann::json::parse_error& error) {
    text.remove_prefix(std::min({error.byte, object.size(), text.size()}) - 1);
    const std::string_view cause = error.what();
    fail_json(cause.substr(cause.find(": ") + 2));
  } catch (const nlohmann::json::exception&) {
    fail_json("a number is out of range");
  }
}

void read_journal_header(const nlohmann::json& header, ReadContext& context) try {
  if (header.contains("version") && header["version"] > kJournalVersion) {
    throw InputError("the journal is from a later version of amazons-host. Read it with that.");
  }
  context.is_journal = true;
  if (header.contains("run")) context.on_journal_header(plan_from_header(header));
} catch (const nlohmann::json::exception&) {
  throw InputError("the journal's header is damaged. Mend it, or take it out to read every game.");
}

std::optional<GameRecord> read_object(std::string_view object, std::string_view& text,
                                      ReadContext& context) {
  nlohmann::json parsed =
      is_utf8(object) ? parse_object(object, text) : parse_object(utf8_only(object), text);
  nlohmann::json value = nlohmann::json::object();
  for (auto member = parsed.begin(); member != parsed.end(); member = parsed.erase(member))
    value[lower(member.key())] = std::move(*member);
  if (value.contains("format") && !value.contains("moves")) {
    read_journal_header(value, context);
    return std::nullopt;
  }
  return is_botzone_game(value) ? record_from_botzone(value)
                                : record_from_json(value, context.default_start);
}

bool begins_json(std::string_view text) {
  if (take_prefix(text, "[")) skip_blanks(text);
  if (!take_prefix(text, "{")) return false;
  skip_blanks(text);
  // Otherwise it is a comment.
  std::string_view first = start_of_line(text);
  first = first.substr(0, first.find('}'));
  return first.empty() || first.starts_with('"') || first.starts_with('\'') ||
         first.find("\":") != std::string_view::npos;
}

// Nothing for what comes between games, such as a journal's header.
std::optional<GameRecord> take_json(std::string_view& text, ReadContext& context) {
  std::optional<GameRecord> record;
  if (take_prefix(text, "[")) {
    context.in_json_list = true;
  } else if (text.starts_with('{')) {
    std::string_view rest = text.substr(1);
    std::size_t values = 0;
    const Reached reached = skip_members(rest, values);
    if (reached == Reached::list_of_games) {
      if (context.in_json_list) fail_json("a list of games is inside another");
      context.in_json_list = context.in_json_object = true;
    } else if (reached == Reached::damage && context.is_journal &&
               text.find('\n') == std::string_view::npos) {
      context.note("ends in a torn line, whose game is left out.");
    } else {
      if (text.starts_with(R"({"format":"amazons-journal",)")) {
        check_values_of_header(values, text.size() - rest.size());
      } else {
        check_values(values);
      }
      record = read_object({text.begin(), rest.begin()}, text, context);
    }
    text = rest;
  } else {
    std::string_view line = text;
    fail_json(fmt::format("'{}' is not an object", excerpt(take_line(line), 30)));
  }
  if (context.in_json_list) take_end_of_element(text, context);
  return record;
}

// After broken brackets, the later games are found by their lines.
void skip_json(std::string_view& text, ReadContext& context) {
  std::string_view rest = text;
  if (take_prefix(rest, "{") && skip_members(rest) == Reached::end_of_object) {
    text = rest;
  } else {
    skip_lines_until(text, begins_json);
  }
  if (!context.in_json_list) return;
  try {
    take_end_of_element(text, context);
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): the next reading reports it.
  }
}

}  // namespace

extern const RecordFormat kJsonRecords{.name = "json",
                                       .begins = begins_json,
                                       .take = take_json,
                                       .skip = skip_json,
                                       .write = to_json_line,
                                       .before = "{\"games\": [\n",
                                       .between = ",\n",
                                       .after = "\n]}\n"};

}  // namespace amazons::host
