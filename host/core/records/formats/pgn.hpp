// Chess's Portable Game Notation, with Amazons moves.
#pragma once

#include <amazons/notation.hpp>

#include "core/records/formats.hpp"

namespace amazons::host {

// With the blank line that follows a game.
std::string to_pgn(const GameRecord& record);
void list_pgn_losses(const GameRecord& record, Losses& losses);

inline bool is_of_tag_name(char c) {
  return detail::letter_number(c) >= 0 || detail::is_digit(c) || c == '_';
}

// What a Termination tag says by itself. It may also be the name of a reason.
Reason parse_termination(std::string_view value);

}  // namespace amazons::host
