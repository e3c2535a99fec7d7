// The records of Chinese university contests: #[AM][first][second][result][date place][event];
#pragma once

#include "core/records/read_context.hpp"

namespace amazons::host {

bool begins_contest_record(std::string_view text);
std::optional<GameRecord> take_contest_record(std::string_view& text, ReadContext& context);

}  // namespace amazons::host
