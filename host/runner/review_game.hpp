#pragma once

#include "core/review/game_review.hpp"
#include "players/engine_client.hpp"

namespace amazons::host {

inline constexpr SearchLimits kSearchForWeakSpots{.nodes = 10'000};

// Throws InputError if the engine gives no scores.
GameReview review_game(const GameRecord& game, EngineClient& engine, const SearchLimits& search,
                       const std::function<void()>& on_answer);

// With a process of its own, so that it repeats.
GameReview review_game(const GameRecord& game, const BuiltBot& engine, const SearchLimits& search);

}  // namespace amazons::host
