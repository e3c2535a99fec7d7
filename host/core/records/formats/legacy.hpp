// amazons.in: ten lines of ten digits, rank 1 first, then the number of moves and the moves.
#pragma once

#include "core/records/read_context.hpp"

namespace amazons::host {

bool begins_legacy_input(std::string_view text);
std::optional<GameRecord> take_legacy_input(std::string_view& text, ReadContext& context);

// The game must have the standard start.
std::string to_legacy_input(const Game& game);

}  // namespace amazons::host
