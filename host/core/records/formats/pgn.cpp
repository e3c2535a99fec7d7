#include "core/records/formats/pgn.hpp"

#include <fmt/format.h>

#include <amazons/notation.hpp>
#include <set>

#include "core/base/text.hpp"
#include "core/records/formats.hpp"
#include "core/records/move_text.hpp"
#include "core/records/text_lines.hpp"

namespace amazons::host {

namespace {

constexpr std::size_t kLineLength = 79;

void append_tag(std::string& text, std::string_view name, std::string_view value) {
  text.append("[").append(name).append(" \"");
  text += value.empty() ? "?" : escaped(excerpt(value, value.size()), '"');
  text += "\"]\n";
}

void append_tags(std::string& text, const GameRecord& record, std::string_view result) {
  append_tag(text, "Event", record.event);
  append_tag(text, "Site", "");
  append_tag(text, "Date", record.date.empty() ? "????.??.??" : replace_all(record.date, "-", "."));
  append_tag(text, "Round", record.round ? std::to_string(*record.round + 1) : "-");
  append_tag(text, "White", record.names.white);
  append_tag(text, "Black", record.names.black);
  append_tag(text, "Result", result);
  append_tag(text, "Variant", "Amazons");
  if (record.id != kNoId) append_tag(text, "GameId", std::to_string(record.id));
  if (record.game().start() != standard_start()) {
    append_tag(text, "SetUp", "1");
    append_tag(text, "FEN", to_fen(record.game().start()));
  }
  if (const auto& outcome = record.outcome) {
    if (outcome->reason != Reason::unknown)
      append_tag(text, "Termination", name_of(outcome->reason));
    if (!outcome->detail.empty()) append_tag(text, "TerminationDetails", outcome->detail.text());
  }
}

std::string_view take_tag_name(std::string_view& text) {
  if (!take_prefix(text, "[")) return {};
  take_any_of(text, " \t");
  const std::string_view name = take_while(text, [](char c) {
    return detail::letter_number(c) >= 0 || detail::is_digit(c) || c == '_';
  });
  take_any_of(text, " \t");
  return take_prefix(text, "\"") ? name : "";
}

bool begins_pgn(std::string_view text) { return !take_tag_name(text).empty(); }

// Up to a quote and a bracket, since people do not escape the quotes in a name.
std::string take_tag_value(std::string_view& text) {
  std::string value;
  for (std::string_view rest = text; !rest.empty() && rest.front() != '\n';) {
    if (std::string_view end = rest;
        take_prefix(end, "\"") && (take_any_of(end, " \t"), take_prefix(end, "]"))) {
      text = end;
      return value == "?" ? "" : value;
    }
    if (rest.starts_with("\\\"") || rest.starts_with("\\\\")) rest.remove_prefix(1);
    value += rest.front();
    rest.remove_prefix(1);
  }
  throw InputError(R"(a tag is not closed. Write one like [White "Ann"].)");
}

void skip_between_tags(std::string_view& text) {
  for (skip_blanks_and_comments(text); text.starts_with('{') || text.starts_with(';');
       skip_blanks_and_comments(text)) {
    text.starts_with('{') ? take_comment(text) : take_line(text);
  }
}

GameRecord take_tags(std::string_view& text, const Position& default_start) {
  GameRecord record = GameRecord::from(default_start);
  std::optional<Side> winner;
  Outcome outcome{.reason = Reason::unknown};
  for (std::set<std::string> seen; begins_pgn(text); skip_between_tags(text)) {
    std::string_view rest = text;
    const std::string name = lower(take_tag_name(rest));
    if (!seen.insert(name).second) break;  // It is the next game's.
    text = rest;
    const std::string value = take_tag_value(text);
    if (name == "white") record.names.white = value;
    if (name == "black") record.names.black = value;
    if (name == "event") record.event = value;
    if (name == "date") record.read_date(value);
    if (name == "round") record.read_round(value);
    if (name == "gameid") record.read_id(value);
    if (name == "fen") record.tree = GameTree(Game(read_fen(value)));
    if (name == "terminationdetails") outcome.detail.cause = value;
    if (name == "termination") {
      const bool late = equal_ignoring_case(value, "time forfeit");  // The standard's words.
      outcome.reason = late ? Reason::time : parse_reason(lower(value)).value_or(Reason::unknown);
    }
    if (name == "result" && value.starts_with('1') && value.ends_with('0')) winner = Side::white;
    if (name == "result" && value.starts_with('0') && value.ends_with('1')) winner = Side::black;
  }
  if (winner) {
    outcome.winner = *winner;
    record.outcome = outcome;
  }
  return record;
}

std::optional<GameRecord> take_pgn(std::string_view& text, ReadContext& context) {
  const bool has_tags = begins_pgn(text);
  GameRecord record = take_tags(text, context.default_start);
  take_move_lines(text, record, Punctuation::pgn, begins_pgn);
  if (!has_tags && record.length() == 0) return std::nullopt;  // It was only a comment.
  return record;
}

void skip_pgn(std::string_view& text, ReadContext& /*context*/) {
  for (std::set<std::string> names; text.starts_with('['); skip_blanks(text)) {
    std::string_view tag = text;
    if (!names.insert(lower(take_tag_name(tag))).second) return;  // The game had no moves.
    take_line(text);
  }
  skip_move_lines(text, [](std::string_view line, bool) { return begins_pgn(line); });
}

}  // namespace

std::string to_pgn(const GameRecord& record) {
  std::string_view result = "*";
  if (record.outcome) result = record.outcome->winner == Side::white ? "1-0" : "0-1";
  std::string text;
  append_tags(text, record, result);

  std::size_t column = kLineLength;  // So that the first word starts a line.
  const auto add = [&](std::string_view word) {
    const bool fits = column + 1 + word.size() <= kLineLength;
    (text += fits ? ' ' : '\n').append(word);
    column = (fits ? column + 1 : 0) + word.size();
  };
  std::size_t ply = record.game().start().to_move() == Side::white ? 0 : 1;
  std::string word;
  for (std::size_t i = 0; i < record.length(); ++i, ++ply) {
    word.clear();
    if (ply % 2 == 0 || i == 0) {
      word.append(fmt::format_int(ply / 2 + 1).c_str()).append(ply % 2 == 0 ? ". " : "... ");
    }
    word += to_string(record.game().moves()[i]);
    if (!record.tree.main_note(i).empty()) {
      append_comment(word += " {", record.tree.main_note(i));
      word += '}';
    }
    add(word);
  }
  add(result);
  return text += "\n\n";
}

extern const RecordFormat kPgnRecords{"pgn", begins_pgn, take_pgn, skip_pgn, to_pgn};

}  // namespace amazons::host
