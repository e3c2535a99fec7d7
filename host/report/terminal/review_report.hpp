// The review of one game. There is an evaluation for its start, and for the position after each
// move.
#pragma once

#include <span>
#include <string>

#include "core/game/game_record.hpp"
#include "core/review/judgement.hpp"

namespace amazons::host {

std::string review_as_text(const GameRecord& record, std::span<const Evaluation> evaluations);
std::string review_as_json(const GameRecord& record, std::span<const Evaluation> evaluations);

}  // namespace amazons::host
