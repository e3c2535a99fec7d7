#pragma once

#include <string>
#include <string_view>

#include "records/game_record.hpp"

namespace amazons::host {

// A move's comment has its score in squares, for the side that played it, and its time: {+0.35
// 0.098s}.
std::string to_pgn(const GameRecord& record, std::string_view event);

}  // namespace amazons::host
