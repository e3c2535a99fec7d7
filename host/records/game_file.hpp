// Files that hold positions or games, in any format that the host reads.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "records/game_record.hpp"

namespace amazons::host {

// At least one game. Throws an InputError that begins with `source`.
std::vector<GameRecord> parse_games(std::string_view bytes, const std::string& source,
                                    const Position& default_start = standard_start());

std::vector<GameRecord> read_games(const fs::path& file,
                                   const Position& default_start = standard_start());

// What --board takes: a name, a FEN, or a file with one position or game.
Game read_board(const std::string& text);

}  // namespace amazons::host
