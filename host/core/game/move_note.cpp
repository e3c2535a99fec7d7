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

std::optional<Score> parse_score(std::string_view word) {
  if (!word.starts_with('+') && !word.starts_with('-')) return std::nullopt;
  const double sign = word.starts_with('-') ? -1 : 1;
  const bool proven = equal_ignoring_case(word.substr(1, 1), "M");
  const auto value =
      parse_fixed<std::int32_t>(word.substr(proven ? 2 : 1), proven ? sign : 100 * sign);
  return value ? std::optional(Score{*value, proven}) : std::nullopt;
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

void read_comment(std::string_view comment, MoveNote& note) {
  MoveNote read;
  std::string_view word = take_word(comment);
  read.score = parse_score(word);
  if (read.score) word = take_word(comment);
  if (word.ends_with('s') || word.ends_with('S')) {
    const auto ms = parse_fixed<std::uint32_t>(word.substr(0, word.size() - 1), 1000);
    if (ms) read.time = Milliseconds(*ms);
  }
  if (read.time) word = take_word(comment);
  if (word.empty() && !read.empty()) note = read;
}

}  // namespace amazons::host
