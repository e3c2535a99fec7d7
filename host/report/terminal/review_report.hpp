// The review of one game, as `analyse` prints it.
#pragma once

#include <string>

#include "core/review/game_review.hpp"

namespace amazons::host {

std::string review_as_text(const GameReview& review, const BySide<std::string>& names);
std::string review_as_json(const GameReview& review);

}  // namespace amazons::host
