#include "core/records/formats/pgn.hpp"

#include <set>

#include "core/base/text.hpp"
#include "core/game/tags.hpp"
#include "core/records/move_text.hpp"
#include "core/records/pgn_comment.hpp"
#include "core/records/text_lines.hpp"

namespace amazons::host {

namespace {

std::string_view take_tag_name(std::string_view& text) {
  if (!take_prefix(text, "[")) return {};
  take_any_of(text, " \t");
  const std::string_view name = take_while(text, is_of_tag_name);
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
      return value;
    }
    if (rest.starts_with("\\\"") || rest.starts_with("\\\\")) rest.remove_prefix(1);
    value += rest.front();
    rest.remove_prefix(1);
  }
  throw InputError(R"(a tag is not closed. Write one like [White "Ann"].)");
}

// They are about the game as a whole.
void take_comments_among_tags(std::string_view& text, Annotation& root) {
  for (skip_blanks_and_comments(text); text.starts_with('{') || text.starts_with(';');
       skip_blanks_and_comments(text)) {
    const std::string_view comment =
        text.starts_with('{') ? take_comment(text) : take_line(text).substr(1);
    extend_comment(root.comment, read_pgn_comment(comment, root.markup));
  }
}

void read_result_tag(GameRecord& record, const std::string& value) {
  const bool white_wins = value.starts_with('1') && value.ends_with('0');
  if (white_wins || (value.starts_with('0') && value.ends_with('1'))) {
    record.outcome = Outcome{white_wins ? Side::white : Side::black, Reason::unknown};
  } else if (!value.empty() && value != "*" && value != "?") {
    add_tag(record, kResultTextTag, value);
  }
}

void read_tag(GameRecord& record, std::string_view written_name, const std::string& value) {
  const std::string name = lower(written_name);
  const std::string_view known = value == "?" ? std::string_view() : value;
  if (const auto side = parse_side(name)) {
    record.names[*side] = known;
  } else if (name == "event") {
    record.event = known;
  } else if (name == "date") {
    read_date(record, without_codes(value));
  } else if (name == "round") {
    read_round(record, without_codes(value));
  } else if (name == "gameid") {
    read_id(record, without_codes(value));
  } else if (name == "fen") {
    record.tree = GameTree(Game(read_fen(value)));
  } else if (name == "result") {
    read_result_tag(record, value);
  } else if (name != "setup" && !(name == "site" && known.empty()) &&
             !(name == "variant" && equal_ignoring_case(value, "Amazons"))) {
    add_tag(record, written_name, without_codes(value));
  }
}

GameRecord take_tags(std::string_view& text, const Position& default_start) {
  GameRecord record = GameRecord::from(default_start);
  Annotation root;
  for (std::set<std::string> seen; begins_pgn(text); take_comments_among_tags(text, root)) {
    std::string_view rest = text;
    const std::string_view name = take_tag_name(rest);
    if (!seen.insert(lower(name)).second) break;  // It is the next game's.
    text = rest;
    read_tag(record, name, take_tag_value(text));
  }
  if (!root.empty()) record.tree.annotate(kRoot) = std::move(root);
  return record;
}

// The tags that the outcome can hold go into it. The result may have come after the moves.
void read_termination(Outcome& outcome, std::vector<Tag>& tags) {
  for (const std::string_view name : {kTerminationTag, kReasonTag}) {
    const Tag* const tag = find_tag(tags, name);
    if (const Reason reason = tag == nullptr ? Reason::unknown : parse_termination(tag->value);
        reason != Reason::unknown)
      outcome.reason = reason;
  }
  if (const Tag* const detail = find_tag(tags, kDetailTag)) outcome.detail.cause = detail->value;
  std::erase_if(tags, [&](const Tag& tag) {
    const auto is = [&](std::string_view name) { return equal_ignoring_case(tag.name, name); };
    return is(kDetailTag) ||
           ((is(kTerminationTag) || is(kReasonTag)) && outcome.reason != Reason::unknown &&
            (equal_ignoring_case(tag.value, termination_of(outcome.reason)) ||
             equal_ignoring_case(tag.value, name_of(outcome.reason))));
  });
}

std::optional<GameRecord> take_pgn(std::string_view& text, ReadContext& context) {
  const bool has_tags = begins_pgn(text);
  GameRecord record = take_tags(text, context.default_start);
  take_move_lines(text, record, Punctuation::pgn, begins_pgn);
  if (!has_tags && record.tree.size() == 0) return std::nullopt;  // It was only a comment.
  if (record.outcome) read_termination(*record.outcome, record.tags);
  sort_by_name(record);
  return record;
}

void skip_pgn(std::string_view& text, ReadContext& /*context*/) {
  for (std::set<std::string> names; text.starts_with('['); skip_blanks(text)) {
    std::string_view tag = text;
    if (!names.insert(lower(take_tag_name(tag))).second) return;  // The game had no moves.
    if (names.size() > kMostTags) names.clear();
    take_line(text);
  }
  skip_move_lines(text, [](std::string_view line, bool) { return begins_pgn(line); });
}

}  // namespace

Reason parse_termination(std::string_view value) {
  for (const Reason reason : {Reason::time, Reason::adjudicated}) {
    if (equal_ignoring_case(value, termination_of(reason))) return reason;
  }
  return parse_reason(lower(value)).value_or(Reason::unknown);
}

extern const RecordFormat kPgnRecords{"pgn",    begins_pgn, take_pgn,
                                      skip_pgn, to_pgn,     list_pgn_losses};

}  // namespace amazons::host
