// Judges the moves of a game by what an engine thinks of the position before and after each.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/base/time.hpp"
#include "core/protocol/messages.hpp"

namespace amazons::host {

inline constexpr Milliseconds kTimeToReview{200};  // For each position.

// An engine's view of one position, for the side to move.
struct Evaluation {
  std::optional<Score> score = std::nullopt;
  std::vector<Move> line = {};  // It begins with the best move. Empty if the game is over.
};

// Of a position with no move, which no engine is asked about.
Evaluation evaluation_when_lost();

// The same score, seen from the other side.
Score reversed(Score score);

// From -1 for a sure loss to 1 for a sure win. A square matters most when the game is close.
double winning_chances(Score score);

enum class Judgement : std::uint8_t { inaccuracy, mistake, blunder };

std::string_view name_of(Judgement judgement);

// Nothing for a good move, or if a score is missing.
std::optional<Judgement> judge_move(const Evaluation& before, Move played, const Evaluation& after);

}  // namespace amazons::host
