// What PGN's braces hold. A character that cannot stand there is written as its code, like &#125;.
#pragma once

#include <string>
#include <string_view>

#include "core/game/game_tree.hpp"

namespace amazons::host {

// With the codes of the control characters and of `specials`. A comment keeps its line ends.
std::string with_codes(std::string_view text, std::string_view specials = "");
std::string without_codes(std::string_view text);

// Each with its braces. SGF's markup becomes commands like [%sgf CR aa].
std::string pgn_comment(std::string_view text);
std::string pgn_markup(const Tag& markup);

// Adds the commands among a comment to the markup, and returns its text.
std::string read_pgn_comment(std::string_view comment, std::vector<Tag>& markup);

}  // namespace amazons::host
