// The review of one game. There is an opinion for its start, and for the position after each move.
#pragma once

#include <span>
#include <string>

#include "records/game_record.hpp"
#include "review/review.hpp"

namespace amazons::host {

std::string review_as_text(const GameRecord& record, std::span<const Opinion> opinions);
std::string review_as_json(const GameRecord& record, std::span<const Opinion> opinions);

}  // namespace amazons::host
