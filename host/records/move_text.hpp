// Moves as people write them, among numbers, comments and a result.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "records/game_record.hpp"

namespace amazons::host {

// PGN's `;` always begins a comment, and its `(` a variation. Elsewhere they may be punctuation.
enum class Punctuation : bool { loose, pgn };

// Takes a line, or more if a comment runs on, and plays its moves. True if it ends the game with a
// result. Whatever is not understood is an InputError.
bool take_move_line(std::string_view& text, GameRecord& record, Punctuation punctuation);

// Each square is a column and a row from the top, as in SGF: `djddgd` is d1-d7/g7.
std::optional<Square> parse_letters(std::string_view two, const Position& board);
std::optional<Move> parse_six_letters(std::string_view six, const Position& board);

// Whether it holds a move, or begins with what can only be a mistyped one.
bool looks_like_moves(std::string_view ascii_line);

// Without its braces.
std::string_view take_comment(std::string_view& text);

// Spaces, line ends, and what is not ASCII, such as a byte-order mark. True if that was a whole
// line.
bool skip_blanks(std::string_view& text);

// Enough to tell what the first line is. A line can hold all of a file's games.
std::string_view start_of_line(std::string_view text);

// The same in ASCII, without a comment that runs to its end.
std::string peek_line(std::string_view text);

// Takes the lines of which that leaves nothing.
void skip_to_data(std::string_view& text);

}  // namespace amazons::host
