#include "core/records/text_lines.hpp"

#include <amazons/fen.hpp>
#include <amazons/notation.hpp>

#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "core/records/queen_move.hpp"

namespace amazons::host {

namespace {

constexpr std::string_view kBeforeMove = " \t0123456789.,;:-*\"'()[]";

// Names such as R2D2 and v1 are squares too, but not of the usual boards.
bool take_usual_square(std::string_view& text) {
  std::string_view rest = text;
  const auto square = detail::take_square(rest);
  if (!square || !standard_start().contains(*square)) return false;
  text = rest;
  return true;
}

bool has_two_squares(std::string_view word) {
  int squares = 0;
  while (!word.empty()) {
    if (take_usual_square(word)) {
      ++squares;
    } else if (take_letters(word).empty()) {
      word.remove_prefix(1);
    }
  }
  return squares >= 2;
}

bool take_six_letters(std::string_view& text) {
  take_any_of(text, kBeforeMove);
  const std::string word = lower(take_letters(text));
  return word.size() == 6 && word.find_first_not_of("abcdefghij") == std::string::npos;
}

// A word such as "decade" may begin a title.
bool begins_with_letter_moves(std::string_view line) {
  if (!take_six_letters(line)) return false;
  take_any_of(line, kBeforeMove);
  return line.empty() || take_six_letters(line);
}

}  // namespace

std::string_view take_comment(std::string_view& text) {
  // Up to the next comment's end, it would swallow moves.
  const std::size_t end = text.find_first_of("{}", 1);
  if (end == std::string_view::npos || text[end] == '{') {
    throw InputError("a {{ is not closed. Add the }}.");
  }
  const std::string_view comment = text.substr(1, end - 1);
  text.remove_prefix(end + 1);
  return comment;
}

bool begins_line_comment(std::string_view text) {
  return text.starts_with('#') || text.starts_with("% ") || text.starts_with("//") ||
         text.starts_with("```");
}

bool begins_with_blank(std::string_view text) {
  if (text.empty()) return false;
  const auto byte = static_cast<unsigned char>(text.front());
  if (byte < 0x80) return byte <= ' ';
  // A move that is typed in full-width characters must not vanish with the rest.
  const std::string_view character = text.substr(0, 3);
  return character < "０" || character > "９";
}

bool skip_blanks(std::string_view& text) {
  bool whole_line = false;
  for (; begins_with_blank(text); text.remove_prefix(1)) whole_line |= text.front() == '\n';
  return whole_line;
}

bool skip_blanks_and_comments(std::string_view& text) {
  bool whole_line = skip_blanks(text);
  // `#[` begins a contest's record.
  while ((begins_line_comment(text) && !text.starts_with("#[")) || text.starts_with('%')) {
    take_line(text);
    whole_line |= skip_blanks(text);
  }
  return whole_line;
}

std::string_view start_of_line(std::string_view text) {
  constexpr std::size_t kEnoughToTell = 4096;  // The longest FEN has 2,757 bytes.
  text = text.substr(0, kEnoughToTell);
  return take_line(text);
}

std::string peek_line(std::string_view text) {
  const std::string ascii = ascii_only(start_of_line(text));
  const std::string_view line = trim(ascii);
  if (begins_line_comment(line) || line.starts_with('%')) return "";
  // A FEN may have a doubled slash by mistake.
  return std::string(trim(line.substr(0, std::min(line.find('#'), line.find(" //")))));
}

void skip_to_data(std::string_view& text) {
  while (!text.empty() && peek_line(text).empty()) take_line(text);
}

void skip_lines_until(std::string_view& text, bool (*begins)(std::string_view)) {
  do {
    take_line(text);
    skip_blanks(text);
  } while (!text.empty() && !begins(text));
}

bool looks_like_fen(std::string_view text) {
  const std::string_view ranks = take_word(text);
  const auto fitting = std::ranges::count_if(ranks, [](char c) {
    return std::string_view("0123456789/*Qq").find(c) != std::string_view::npos;
  });
  if (4 * static_cast<std::size_t>(fitting) <= 3 * ranks.size()) return false;
  // Q is also a column, so only the side to move tells q3/q3/Q3 from a move.
  const std::string side = lower(take_word(text));
  if (side == "w" || side == "b") return true;
  std::string_view move = ranks.substr(ranks.find('.') + 1);  // After its number, if it has one.
  const bool is_queens_step = move.size() > 1 && move.size() < 8 &&
                              move.find('/') == std::string_view::npos &&
                              move.find_first_of("abcdefghij") != std::string_view::npos;
  return !is_queens_step && !take_move(move) && ranks.find_first_of("Qq") != std::string_view::npos;
}

bool looks_like_play(std::string_view ascii_line) {
  std::string_view rest = ascii_line;
  take_any_of(rest, kBeforeMove);
  if (std::string_view word = rest; equal_ignoring_case(take_word(word), "move")) rest = trim(word);
  if (begins_with_letter_moves(rest)) return true;
  if (std::string_view two = rest;
      take_usual_square(two) && detail::take_square_after_separator(two))
    return true;
  for (rest = ascii_line; !rest.empty(); take_any_of(rest, " \t")) {
    std::string_view move = rest;
    take_any_of(move, kBeforeMove);
    const std::string_view word = take_word(rest);
    if (take_move(move) || take_queen_move(move) || has_two_squares(word) ||
        word.find(";B[") != std::string_view::npos || word.find(";W[") != std::string_view::npos ||
        (std::ranges::count(word, '/') > 1 && looks_like_fen(word))) {
      return true;
    }
  }
  return false;
}

}  // namespace amazons::host
