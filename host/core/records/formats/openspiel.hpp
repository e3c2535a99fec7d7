// OpenSpiel's playthroughs, in which a move is three lines `action: N`.
#pragma once

#include "core/records/read_context.hpp"

namespace amazons::host {

bool begins_openspiel(std::string_view text);
std::optional<GameRecord> take_openspiel(std::string_view& text, ReadContext& context);

}  // namespace amazons::host
