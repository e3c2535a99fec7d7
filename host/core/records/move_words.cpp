#include "core/records/move_words.hpp"

#include <array>

#include "core/base/errors.hpp"
#include "core/base/text.hpp"

namespace amazons::host {

namespace {

bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }

// Its separators may be dashes or crosses from outside ASCII, in any encoding.
std::optional<Move> take_typeset_move(std::string_view& text) {
  const std::string ascii = ascii_only(text.substr(0, kLongestMove));
  std::string_view rest = ascii;
  const auto move = take_move(rest);
  for (std::size_t left = ascii.size() - rest.size(); left > 0; text.remove_prefix(1)) {
    if (text.front() != '\x7f' && is_ascii(text.front())) --left;
  }
  return move;
}

// In "E2 a7-b7/b8" the first word only looks like a square.
bool ends_inside_another_move(std::string_view move, std::string_view after) {
  return move.find_first_of(" \t") != std::string_view::npos &&
         !take_any_of(after, "-/x").empty() && detail::take_square(after);
}

std::optional<Move> take_three_squares(std::string_view& text, const Position& board) {
  if (std::string_view rest = text; const auto move = take_move(rest)) {
    if (ends_inside_another_move({text.begin(), rest.begin()}, rest)) return std::nullopt;
    text = rest;
    return move;
  }
  std::string_view rest = text;
  const auto move = parse_six_letters(take_letters(rest), board);
  if (!move) return take_typeset_move(text);
  text = rest;
  return move;
}

}  // namespace

bool begins_with_square(std::string_view text) {
  take_any_of(text, " \t");
  return detail::take_square(text).has_value();
}

std::optional<Move> take_written_move(std::string_view& text, const Position& board) {
  std::string_view rest = text;
  const auto move = take_three_squares(rest, board);
  if (!move) return std::nullopt;
  std::string_view written(text.begin(), rest.begin());
  // The bracket closes a variation, unless it is the arrow's.
  if (written.back() == ')' && written.find('(') == std::string_view::npos)
    written.remove_suffix(1);
  text.remove_prefix(written.size());
  return move;
}

std::optional<Square> parse_letters(std::string_view two, const Position& board) {
  if (two.size() != 2 || !is_letter(two[0]) || !is_letter(two[1])) return std::nullopt;
  const bool needs_capitals = std::max(board.width(), board.height()) > detail::kLetters;
  const auto number = [&](char c) {
    return detail::letter_number(c) + (needs_capitals && c <= 'Z' ? detail::kLetters : 0);
  };
  if (number(two[0]) >= board.width() || number(two[1]) >= board.height()) return std::nullopt;
  return Square(number(two[0]), board.height() - 1 - number(two[1]));
}

std::optional<Move> parse_six_letters(std::string_view six, const Position& board) {
  if (six.size() != 6) return std::nullopt;
  const auto from = parse_letters(six.substr(0, 2), board);
  const auto to = parse_letters(six.substr(2, 2), board);
  const auto arrow = parse_letters(six.substr(4), board);
  return from && to && arrow ? std::optional(Move{*from, *to, *arrow}) : std::nullopt;
}

std::optional<std::uint8_t> take_move_mark(std::string_view& text) {
  if (text.size() > 1 && text[0] == '$' && detail::is_digit(text[1])) {
    text.remove_prefix(1);
    return static_cast<std::uint8_t>(integer_between("a mark", take_digits(text), 0, UINT8_MAX));
  }
  constexpr std::array<std::string_view, 6> kSigns{"!", "?", "!!", "??", "!?", "?!"};
  const auto found = std::ranges::find(kSigns, take_any_of(text, "!?").substr(0, 2));
  if (found == kSigns.end()) return std::nullopt;
  return static_cast<std::uint8_t>(found - kSigns.begin() + 1);
}

std::optional<std::uint8_t> take_position_mark(std::string_view& text) {
  constexpr std::array<std::pair<std::string_view, std::uint8_t>, 12> kSigns{{{"=", 10},
                                                                              {"∞", 13},
                                                                              {"+=", 14},
                                                                              {"⩲", 14},
                                                                              {"=+", 15},
                                                                              {"⩱", 15},
                                                                              {"+/-", 16},
                                                                              {"±", 16},
                                                                              {"-/+", 17},
                                                                              {"∓", 17},
                                                                              {"+-", 18},
                                                                              {"-+", 19}}};
  for (const auto& [sign, mark] : kSigns) {
    if (std::string_view rest = text;
        take_prefix(rest, sign) && (rest.empty() || !take_any_of(rest, " \n)").empty())) {
      text.remove_prefix(sign.size());
      return mark;
    }
  }
  return std::nullopt;
}

std::optional<Side> take_winner(std::string_view& text) {
  std::string_view rest = text;
  const std::string_view white = take_digits(rest);
  const std::string_view dash = take_while(rest, [](char c) { return c == '-' || !is_ascii(c); });
  const std::string_view black = take_digits(rest);
  if (dash.empty() || !((white == "1" && black == "0") || (white == "0" && black == "1"))) {
    return std::nullopt;
  }
  text = rest;
  return white == "1" ? Side::white : Side::black;
}

}  // namespace amazons::host
