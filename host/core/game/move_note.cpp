#include "core/game/move_note.hpp"

#include <fmt/format.h>

#include <cmath>
#include <limits>

#include "core/base/text.hpp"

namespace amazons::host {

namespace {

// `unit` is a power of ten. Formatting a double would be most of the cost of writing a game.
void append_fixed(std::string& text, std::int64_t count, std::int64_t unit) {
  const fmt::format_int whole(count / unit);
  const fmt::format_int fraction(unit + count % unit);
  (text.append(whole.data(), whole.size()) += '.').append(fraction.data() + 1, fraction.size() - 1);
}

template <class Integer>
std::optional<Integer> parse_fixed(std::string_view text, double unit) {
  const auto number = parse_decimal(text);
  if (!number) return std::nullopt;
  const double count = std::round(*number * unit);
  using Range = std::numeric_limits<Integer>;
  if (count < Range::min() || count > Range::max()) return std::nullopt;
  return static_cast<Integer>(count);
}

std::string_view take_decimal(std::string_view& text) {
  return take_while(text, [](char c) { return (c >= '0' && c <= '9') || c == '.'; });
}

bool ends_word(std::string_view text) {
  return text.empty() || text.front() == ' ' || text.front() == ',' || text.front() == '\n';
}

// Takes "+0.35", "-M4" or "0.00/14". Without a depth, it needs its sign.
void take_note_score(std::string_view& text, NotedComment& noted) {
  std::string_view rest = text;
  const bool is_negative = take_prefix(rest, "-");
  const bool has_sign = is_negative || take_prefix(rest, "+");
  const bool proven = take_prefix(rest, "M") || take_prefix(rest, "m");
  const std::string_view number = take_decimal(rest);
  const bool is_exact = proven || number.find('.') != std::string_view::npos;
  const std::string_view depth = is_exact && take_prefix(rest, "/") ? take_digits(rest) : "";
  if ((!has_sign && depth.empty()) || !ends_word(rest)) return;
  const auto value = parse_fixed<std::int32_t>(number, (proven ? 1 : 100) * (is_negative ? -1 : 1));
  if (!value) return;
  noted.note.score = Score{*value, proven};
  noted.depth = depth;
  text = rest;
}

// Whole seconds by themselves may be a decade.
void take_note_time(std::string_view& text, MoveNote& note) {
  std::string_view rest = text;
  if (note.score) take_any_of(rest, " ,\n");
  const std::string_view number = take_decimal(rest);
  if (!(take_prefix(rest, "s") || take_prefix(rest, "S")) || !ends_word(rest)) return;
  if (!note.score && number != "0" && number.find('.') == std::string_view::npos) return;
  const auto ms = parse_fixed<std::uint32_t>(number, 1000);
  if (!ms) return;
  note.time = Milliseconds(*ms);
  text = rest;
}

}  // namespace

void append_comment(std::string& text, const MoveNote& note) {
  if (const auto& score = note.score) {
    const std::int64_t size = std::abs(std::int64_t{score->value});
    text += score->value < 0 ? '-' : '+';
    if (score->proven) {
      text.append("M").append(fmt::format_int(size).c_str());
    } else {
      append_fixed(text, size, 100);
    }
    if (note.time) text += ' ';
  }
  if (note.time) {
    append_fixed(text, whole_ms(*note.time), 1000);
    text += 's';
  }
}

std::optional<NotedComment> split_note(std::string_view comment) {
  NotedComment noted;
  take_any_of(comment, " \t\n");
  take_note_score(comment, noted);
  take_note_time(comment, noted.note);
  if (noted.note.empty()) return std::nullopt;
  // One number alone may be the first word of a sentence.
  const bool is_sure = !noted.depth.empty() || (noted.note.score && noted.note.time);
  const bool has_space = !take_any_of(comment, " \t").empty();
  if (!comment.empty() && !take_prefix(comment, "\n")) {
    if (!is_sure && has_space) return std::nullopt;
    take_any_of(comment, ", ");
  }
  noted.rest = comment;
  return noted;
}

void keep_depth(std::string& comment, const NotedComment& noted) {
  if (noted.depth.empty()) return;
  comment.append(comment.empty() ? "depth " : " depth ").append(noted.depth);
  if (!noted.rest.empty()) comment += ',';
}

}  // namespace amazons::host
