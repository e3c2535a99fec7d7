// What the page is told of an analysis and a review. Its types are in page/types.js.
#pragma once

#include <string>
#include <vector>

#include "review/review.hpp"
#include "web/analysis.hpp"

namespace amazons::host {

std::string analysis_json(const Position& position, const Analysis::Report& report);

// `opinions` are of the game's first positions.
std::string review_json(const Game& game, const std::vector<Opinion>& opinions,
                        const std::string& problem);

}  // namespace amazons::host
