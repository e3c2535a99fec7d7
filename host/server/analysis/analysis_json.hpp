// What the page is told of an analysis and a review. Its types are in page/types.js.
#pragma once

#include <string>
#include <vector>

#include "core/review/judgement.hpp"
#include "server/analysis/position_analysis.hpp"

namespace amazons::host {

std::string analysis_json(const Position& position, const PositionAnalysis::Report& report);

// `evaluations` are of the game's first positions.
std::string review_json(const Game& game, const std::vector<Evaluation>& evaluations,
                        const std::string& problem);

}  // namespace amazons::host
