// What the page is told of an analysis and a review. Its types are in ui/board/types.js.
#pragma once

#include <string>

#include "core/review/game_review.hpp"
#include "server/analysis/position_analysis.hpp"

namespace amazons::host {

std::string analysis_json(const Position& position, const PositionAnalysis::Report& report);

std::string hint_json(const PositionAnalysis::Report& report);

// Of the game's last move. `latest` is about the position before it, until that is known.
std::string verdict_json(const Game& game, const std::optional<PositionAnalysis::Report>& before,
                         const PositionAnalysis::Report& latest);

std::string review_json(const GameReview& review, const std::string& problem);

}  // namespace amazons::host
