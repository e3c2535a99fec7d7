// Where the lines of a game's moves end.
#pragma once

#include <string_view>

#include "core/records/move_reader.hpp"
#include "core/records/move_words.hpp"

namespace amazons::host {

// For trying a line by itself, as MoveReader::take_next_line.
bool take_move_line(std::string_view& text, GameRecord& record, Punctuation punctuation);

// Whether this line, inside a game, is rather the title of the next. Straight after a move, most
// words are more likely to be a garbled move.
bool is_next_title(std::string_view text, bool after_blank_line);

// Takes the rest of a bad game's moves: up to a result, a title, or a line that begins another
// game.
void skip_move_lines(std::string_view& text,
                     bool (*begins_another)(std::string_view, bool after_blank_line));

// Takes lines of moves until the result, a title, or a line that begins another game.
void take_move_lines(std::string_view& text, GameRecord& record, Punctuation punctuation,
                     bool (*begins_another)(std::string_view));

}  // namespace amazons::host
