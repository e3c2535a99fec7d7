// Judges a move by how far it lowers the winning chances of the side that plays it.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/referee/move_request.hpp"

namespace amazons::host {

// For the side to move in a position with no move, which no engine is asked about.
inline constexpr Score kLost{-1, true};

// The same score, seen from the other side.
Score reversed(Score score);

// From -1 for a sure loss to 1 for a sure win. A square matters most when the game is close.
double winning_chances(Score score);

enum class Judgement : std::uint8_t { inaccuracy, mistake, blunder };

std::string_view name_of(Judgement judgement);

// By an engine's answers before and after it. Nothing for a good move, or if a score is missing.
std::optional<Judgement> judge_move(const BestMove& before, Move played, const BestMove& after);

}  // namespace amazons::host
