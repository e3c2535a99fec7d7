#include "core/records/formats/botzone.hpp"

#include <fmt/ranges.h>
#include <amazons/notation.hpp>

#include "core/base/text.hpp"
#include "core/records/formats.hpp"
#include "core/records/text_lines.hpp"

namespace amazons::host {

namespace {

constexpr std::string_view kBetweenNumbers = " \t,;";

// A line of a saved game, which may be numbered or have a typeset minus.
std::optional<BotzoneMove> peek_botzone_move(std::string_view text) {
  const std::string line = peek_line(text);
  std::string_view rest = line;
  if (take_digits(rest).empty() || take_any_of(rest, ".:)").empty()) rest = line;
  const auto numbers = parse_botzone_move(rest);
  const bool has_lost_signs = numbers == BotzoneMove{1, 1, 1, 1, 1, 1} && !text.starts_with('1');
  return has_lost_signs ? kNoBotzoneMove : numbers;
}

std::string_view after_line(std::string_view text) {
  take_line(text);
  skip_to_data(text);
  return text;
}

std::optional<std::int64_t> peek_turn(std::string_view text) {
  const std::string line = peek_line(text);
  const auto turn = parse_integer(line.substr(0, line.find_last_not_of(kBetweenNumbers) + 1));
  return turn && peek_botzone_move(after_line(text)) ? turn : std::nullopt;
}

// Some of the six numbers may be missing or mistyped.
bool looks_like_botzone_move(std::string_view text) {
  const std::string line = peek_line(text);
  int numbers = 0;
  int others = 0;
  for (std::string_view rest = line; !rest.empty(); take_any_of(rest, kBetweenNumbers)) {
    const std::string_view word =
        take_while(rest, [](char c) { return kBetweenNumbers.find(c) == std::string_view::npos; });
    ++(word.size() <= 2 && parse_integer(word) ? numbers : others);
  }
  return numbers >= (others == 0 ? 2 : 4);
}

bool begins_another_input(std::string_view text) {
  return peek_turn(text) ||
         (peek_botzone_move(text) == kNoBotzoneMove && peek_botzone_move(after_line(text)));
}

// What follows the last request is the bot's own data, or the next game's title.
void skip_data(std::string_view& text, bool has_all_requests, std::size_t moves,
               ReadContext& context) {
  for (; !text.empty() && !begins_another_input(text); text = after_line(text)) {
    const bool is_title = begins_another_input(after_line(text));
    const bool is_data = has_all_requests && !peek_botzone_move(after_line(text));
    if (looks_like_botzone_move(text) || (!is_title && !is_data)) {
      throw InputError("move {}, '{}', is not a move. Write six numbers, like 5 0 5 6 2 3.",
                       moves + 1, excerpt(peek_line(text)));
    }
    if (!is_title)
      context.note(
          "has lines after the last request. They are taken for a bot's data, and left out.");
  }
}

bool begins_botzone_input(std::string_view text) {
  return peek_botzone_move(text) || peek_turn(text) ||
         (looks_like_botzone_move(text) && !looks_like_play(peek_line(text)));
}

// The turn's number is often off by one, so the lines are trusted.
std::optional<GameRecord> take_botzone_input(std::string_view& text, ReadContext& context) {
  if (kJsonRecords.begins(text)) return kJsonRecords.take(text, context);  // By --from.
  GameRecord record = GameRecord::from(botzone_start());
  const auto turn = peek_turn(text);
  if (turn) text = after_line(text);
  std::int64_t lines = 0;
  for (; const auto numbers = peek_botzone_move(text); text = after_line(text), ++lines) {
    if (numbers == kNoBotzoneMove) {
      if (lines > 0 && begins_another_input(text)) break;
    } else if (const auto move = from_botzone(*numbers)) {
      record.add_move(*move);
    } else {
      throw InputError("move {}, '{}', is off the board. Its numbers run from 0 to 7.",
                       record.length() + 1, peek_line(text));
    }
  }
  skip_data(text, turn && (lines + 1) / 2 >= *turn, record.length(), context);
  return record;
}

void skip_botzone_input(std::string_view& text, ReadContext& context) {
  if (kJsonRecords.begins(text)) {
    kJsonRecords.skip(text, context);
    return;
  }
  if (peek_turn(text)) text = after_line(text);
  skip_lines_until(text, begins_another_input);
}

}  // namespace

const Position& botzone_start() {
  static const Position start = named_start("8x8").value();
  return start;
}

BotzoneMove to_botzone(Move move) {
  return {move.from.x, move.from.y, move.to.x, move.to.y, move.arrow.x, move.arrow.y};
}

std::optional<Move> from_botzone(const BotzoneMove& numbers) {
  const auto is_off = [](std::int64_t number) {
    return number < 0 || number >= botzone_start().width();
  };
  if (std::ranges::any_of(numbers, is_off)) return std::nullopt;
  const auto square = [&](std::size_t i) {
    return Square(static_cast<int>(numbers[i]), static_cast<int>(numbers[i + 1]));
  };
  return Move{square(0), square(2), square(4)};
}

std::optional<BotzoneMove> parse_botzone_move(std::string_view line) {
  BotzoneMove numbers{};
  for (std::int64_t& number : numbers) {
    take_any_of(line, kBetweenNumbers);
    const auto read =
        parse_integer(take_while(line, [](char c) { return c == '-' || detail::is_digit(c); }));
    if (!read) return std::nullopt;
    number = *read;
  }
  take_any_of(line, kBetweenNumbers);
  return line.empty() ? std::optional(numbers) : std::nullopt;
}

std::string text_of_numbers(const BotzoneMove& numbers) {
  return fmt::to_string(fmt::join(numbers, " "));
}

extern const RecordFormat kBotzoneRecords{"botzone", begins_botzone_input, take_botzone_input,
                                          skip_botzone_input};

}  // namespace amazons::host
