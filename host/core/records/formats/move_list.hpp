// Plain text: a FEN or a board's name, or moves, or both. Either each line is a game, as in a file
// of openings, or games run over many lines.
#pragma once

#include "core/records/read_context.hpp"

namespace amazons::host {

bool begins_move_list(std::string_view text);
std::optional<GameRecord> take_move_list(std::string_view& text, ReadContext& context);

}  // namespace amazons::host
