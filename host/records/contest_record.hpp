// The records of Chinese university contests: #[AM][first][second][result][date place][event];
#pragma once

#include "records/reading.hpp"

namespace amazons::host {

bool begins_contest_record(std::string_view text);
std::optional<GameRecord> take_contest_record(std::string_view& text, Reading& reading);

}  // namespace amazons::host
