#pragma once

#include "core/review/game_review.hpp"
#include "players/engine_client.hpp"

namespace amazons::host {

inline constexpr SearchLimits kSearchForWeakSpots{.nodes = 10'000};

// With an engine of its own, so that it repeats. Throws InputError if that gives no scores.
GameReview review_game(const GameRecord& game, const BuiltBot& engine, const SearchLimits& search);

}  // namespace amazons::host
