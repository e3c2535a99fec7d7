#pragma once

#include <string_view>
#include <vector>

#include "records/game_record.hpp"

namespace amazons::host {

// One game a line: a FEN or a board's name, or moves, or both. Comments after `#`, move numbers and
// a title line are skipped. Throws an InputError that names the line.
std::vector<GameRecord> parse_game_lines(std::string_view ascii, const Position& default_start);

}  // namespace amazons::host
