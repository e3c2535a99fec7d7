// JSON that holds games: one, a list, a run's results, or a journal.
#pragma once

#include "core/records/read_context.hpp"

namespace amazons::host {

bool begins_json(std::string_view text);

// Nothing for what comes between games, such as a journal's header.
std::optional<GameRecord> take_json(std::string_view& text, ReadContext& context);

}  // namespace amazons::host
