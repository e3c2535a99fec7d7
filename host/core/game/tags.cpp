#include "core/game/tags.hpp"

#include <array>
#include <chrono>

#include "core/base/text.hpp"

namespace amazons::host {

namespace {

std::size_t parse_game_id(std::string_view text) {
  const auto number = parse_integer(text).value_or(-1);
  return number >= 0 ? static_cast<std::size_t>(number) : kNoId;
}

std::optional<std::size_t> parse_round(std::string_view text) {
  const auto number = parse_integer(text).value_or(0);
  return number > 0 ? std::optional<std::size_t>(number - 1) : std::nullopt;
}

// Year, month and day, or nothing.
std::string take_date(std::string_view& text) {
  std::array<int, 3> parts{};
  for (int& part : parts) {
    const std::string_view digits = take_digits(text);
    if (digits.empty() || digits.size() > (&part == parts.data() ? 4 : 2)) return "";
    part = static_cast<int>(parse_integer(digits).value_or(0));
    take_any_of(text, ".-/");
  }
  const auto [year, month, day] = parts;
  const bool is_real = year >= 1000 && (std::chrono::year(year) / month / day).ok();
  return is_real ? fmt::format("{}-{:02}-{:02}", year, month, day) : "";
}

// PGN's form of a date that is partly known: "2024.08.??", also for SGF's "2024-08".
std::optional<std::string> as_partial_date(std::string_view text) {
  constexpr std::string_view kUnknown = "????.??.??";
  if (text.size() != 4 && text.size() != 7 && text.size() != kUnknown.size()) return std::nullopt;
  const std::string date = replace_all(text, "-", ".").append(kUnknown.substr(text.size()));
  const auto fits = [](char c, char form) {
    return c == form || (form == '?' && c >= '0' && c <= '9');
  };
  if (!std::ranges::equal(date, kUnknown, fits) || date.find('?') == std::string::npos)
    return std::nullopt;
  return date == kUnknown ? "" : date;
}

bool says_nothing(std::string_view text) { return text.empty() || text == "?" || text == "-"; }

bool result_text_agrees(std::string_view text, const std::optional<Outcome>& outcome) {
  const auto stated = parse_result_text(text);
  if (!stated || !outcome) return !stated && !outcome;
  if (stated->winner != outcome->winner) return false;
  if (stated->reason != Reason::unknown) return stated->reason == outcome->reason;
  if (outcome->reason == Reason::unknown) return true;
  if (lower(text).find("+f") == 1) return is_fault(outcome->reason);
  return outcome->reason == Reason::no_moves || outcome->reason == Reason::adjudicated;
}

bool termination_agrees(const std::string& word, const GameRecord& record) {
  if (const auto& outcome = record.outcome) {
    return outcome->reason == Reason::unknown ? word != "unterminated"
                                              : word == termination_of(outcome->reason);
  }
  constexpr std::array kWithoutWinner{"unterminated", "abandoned", "death", "emergency"};
  const Tag* const result = find_tag(record.tags, kResultTextTag);
  return std::ranges::count(kWithoutWinner, word) > 0 ||
         (result != nullptr && !parse_result_text(result->value));
}

bool tag_agrees(const Tag& tag, const GameRecord& record) {
  const auto is = [&](std::string_view name) { return equal_ignoring_case(tag.name, name); };
  std::string_view value = tag.value;
  if (is("Date") || is(kDateTextTag)) return take_date(value) == record.date;
  if (is("Round")) return parse_round(value) == record.round;
  if (is("GameId")) return parse_game_id(value) == record.id;
  if (is("PlyCount"))
    return parse_game_id(value) == record.length() || parse_game_id(value) == kNoId;
  if (is(kResultTextTag)) return result_text_agrees(value, record.outcome);
  if (is(kTerminationTag)) return termination_agrees(lower(value), record);
  if (is(kReasonTag)) return !record.outcome || record.outcome->reason == Reason::unknown;
  return !is(kDetailTag) || !record.outcome;
}

}  // namespace

const Tag* find_tag(const std::vector<Tag>& tags, std::string_view name) {
  const auto found = std::ranges::find_if(
      tags, [&](const Tag& tag) { return equal_ignoring_case(tag.name, name); });
  return found == tags.end() ? nullptr : &*found;
}

void add_tag(GameRecord& record, std::string_view name, std::string_view value) {
  if (record.tags.size() >= kMostTags)
    throw InputError("it has over {} tags, which is the limit. Take some out.", kMostTags);
  record.tags.push_back({std::string(name), std::string(value)});
}

void read_id(GameRecord& record, std::string_view text) {
  record.id = parse_game_id(text);
  if (record.id == kNoId ? !says_nothing(text) : text != std::to_string(record.id))
    add_tag(record, "GameId", text);
}

void read_round(GameRecord& record, std::string_view text) {
  record.round = parse_round(text);
  if (record.round ? text != std::to_string(*record.round + 1) : !says_nothing(text))
    add_tag(record, "Round", text);
}

void read_date(GameRecord& record, std::string_view text) {
  std::string_view rest = text;
  record.date = take_date(rest);
  if (says_nothing(text) || (!record.date.empty() && rest.empty())) return;
  if (const auto partial = as_partial_date(text); !partial) {
    add_tag(record, kDateTextTag, text);
  } else if (!partial->empty()) {
    add_tag(record, "Date", *partial);
  }
}

std::optional<Outcome> parse_result_text(std::string_view text) {
  const std::string start = lower(text.substr(0, 3));
  if (start != "w" && start != "b" && !start.starts_with("w+") && !start.starts_with("b+"))
    return std::nullopt;
  Outcome outcome{start.front() == 'w' ? Side::white : Side::black, Reason::unknown};
  if (start.ends_with('r')) outcome.reason = Reason::resign;
  if (start.ends_with('t')) outcome.reason = Reason::time;
  return outcome;
}

std::string_view termination_of(Reason reason) {
  switch (reason) {
    case Reason::no_moves:
    case Reason::resign:
      return "normal";
    case Reason::time:
      return "time forfeit";
    case Reason::illegal_move:
    case Reason::protocol:
      return "rules infraction";
    case Reason::crash:
      return "abandoned";
    case Reason::adjudicated:
      return "adjudication";
    case Reason::unknown:
      break;
  }
  return "";
}

void sort_by_name(GameRecord& record) {
  const auto sort = [](std::vector<Tag>& tags) {
    if (!std::ranges::is_sorted(tags, {}, &Tag::name))
      std::ranges::stable_sort(tags, {}, &Tag::name);
  };
  sort(record.tags);
  for (Annotation& annotation : record.tree.annotations()) sort(annotation.markup);
}

std::vector<Tag> tags_to_write(const GameRecord& record) {
  std::vector<Tag> tags = record.tags;
  std::erase_if(tags, [&](const Tag& tag) { return !tag_agrees(tag, record); });
  return tags;
}

}  // namespace amazons::host
