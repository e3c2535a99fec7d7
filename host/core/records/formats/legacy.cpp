#include "core/records/formats/legacy.hpp"

#include <amazons/notation.hpp>
#include <array>

#include "core/base/text.hpp"
#include "core/records/formats.hpp"
#include "core/records/move_text.hpp"
#include "core/records/text_lines.hpp"

namespace amazons::host {

namespace {

constexpr int kLegacySize = 10;

// The digits are the values of Cell.
std::string format_rank(const Position& position, int y) {
  std::string digits;
  for (int x = 0; x < kLegacySize; ++x)
    digits += static_cast<char>('0' + static_cast<int>(position.at({x, y})));
  return digits;
}

std::string without_spaces(std::string_view text) {
  std::string line = peek_line(text);
  std::erase_if(line, [](char c) { return c == ' ' || c == '\t'; });
  return line;
}

// Loosely, so that a mistyped rank is reported as one.
bool looks_like_rank(std::string_view text) {
  const std::string line = without_spaces(text);
  return line.size() <= kLegacySize + 2 &&
         std::ranges::count_if(line, detail::is_digit) >= kLegacySize - 1 &&
         line.find_first_of("-/.") == std::string::npos;
}

bool begins_legacy_input(std::string_view text) {
  if (!looks_like_rank(text)) return false;
  take_line(text);
  skip_to_data(text);
  return looks_like_rank(text);
}

std::optional<GameRecord> take_legacy_input(std::string_view& text, ReadContext& /*context*/) {
  std::array<std::string_view, kLegacySize + 1> lines{};  // Each runs to the end of the text.
  for (std::string_view& line : lines) {
    skip_to_data(text);
    if (text.empty()) {
      throw InputError(
          "it ends early. It needs ten lines of ten digits, the number of moves, and the moves.");
    }
    line = text;
    const std::string digits = without_spaces(line);
    if (&line != &lines.back() &&
        (digits.size() != kLegacySize || digits.find_first_not_of("0123") != std::string::npos)) {
      throw InputError("'{}' must be ten digits from 0 to 3.", excerpt(digits));
    }
    take_line(text);
  }

  GameRecord record = GameRecord::from(standard_start());
  const auto count = parse_integer(without_spaces(lines.back()));
  for (skip_to_data(text); !text.empty() && !looks_like_rank(text); skip_to_data(text)) {
    if (std::ssize(record.game().moves()) >= count && !looks_like_play(peek_line(text))) break;
    take_move_line(text, record, Punctuation::loose);
  }
  if (count != std::ssize(record.game().moves())) {
    text = lines.back();
    throw InputError("the number of moves is '{}', but {} follow.", excerpt(peek_line(text)),
                     record.length());
  }
  for (int y = 0; y < kLegacySize; ++y) {
    if (const std::string rank = format_rank(record.game().position(), y);
        rank != without_spaces(lines[y])) {
      text = lines[y];
      throw InputError(
          "rank {} is {}, but the moves lead to {}. Rank 1 comes first, and the game must have the "
          "standard start.",
          y + 1, without_spaces(text), rank);
    }
  }
  return record;
}

}  // namespace

std::string to_legacy_input(const Game& game) {
  constexpr std::string_view kLineEnd = "\r\n";
  std::string text;
  for (int y = 0; y < kLegacySize; ++y)
    text.append(format_rank(game.position(), y)).append(kLineEnd);
  text.append(std::to_string(game.moves().size())).append(kLineEnd);
  for (const Move move : game.moves()) text.append(to_string(move)).append(kLineEnd);
  return text;
}

extern const RecordFormat kLegacyRecords{"legacy", begins_legacy_input, take_legacy_input};

}  // namespace amazons::host
