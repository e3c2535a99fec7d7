// OpenSpiel's playthroughs, in which a move is three lines `action: N`.
#pragma once

#include "records/reading.hpp"

namespace amazons::host {

bool begins_playthrough(std::string_view text);
std::optional<GameRecord> take_playthrough(std::string_view& text, Reading& reading);

}  // namespace amazons::host
