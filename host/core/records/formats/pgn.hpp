// Chess's Portable Game Notation, with Amazons moves.
#pragma once

#include "core/records/read_context.hpp"

namespace amazons::host {

bool begins_pgn(std::string_view text);
std::optional<GameRecord> take_pgn(std::string_view& text, ReadContext& context);

// With the blank line that follows a game.
std::string to_pgn(const GameRecord& record);

}  // namespace amazons::host
