// The words of a game as people write them: a move, a mark or a result. Each function that takes
// one leaves the text alone if it begins with none.
#pragma once

#include <amazons/notation.hpp>
#include <cstdint>
#include <optional>
#include <string_view>

namespace amazons::host {

inline constexpr std::size_t kLongestMove = 60;  // In bytes, with wide separators.

inline bool is_letter(char c) { return detail::letter_number(c) >= 0; }

bool begins_with_square(std::string_view text);

// Three squares, in any notation.
std::optional<Move> take_written_move(std::string_view& text, const Position& board);

// Each square is a column and a row from the top, as in SGF: `djddgd` is d1-d7/g7.
std::optional<Square> parse_letters(std::string_view two, const Position& board);
std::optional<Move> parse_six_letters(std::string_view six, const Position& board);

// PGN's number for "!?" and its like, or for "$5". Throws InputError for one that is too large.
std::optional<std::uint8_t> take_move_mark(std::string_view& text);
// The same for "+-" and its like.
std::optional<std::uint8_t> take_position_mark(std::string_view& text);

// 1-0 or 0-1, with any dash.
std::optional<Side> take_winner(std::string_view& text);

}  // namespace amazons::host
