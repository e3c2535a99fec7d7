// A short cut for a game in just the form that to_json_line gives it. A JSON tree of its lists
// takes longer to build than all else that reading and converting it needs.
#pragma once

#include "core/game/game_record.hpp"

namespace amazons::host {

// Nothing if it is in any other form. Throws InputError.
std::optional<GameRecord> read_written_json(std::string_view object);

}  // namespace amazons::host
