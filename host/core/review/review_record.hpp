// A review, written into the game that it is about.
#pragma once

#include <functional>

#include "core/review/game_review.hpp"

namespace amazons::host {

// The next move of a better line that has `length` moves so far, or nothing to end it. It is asked
// only where there is a move, and must give a legal one.
using LineFinder = std::function<std::optional<Move>(const Game& game, std::size_t length)>;

// Gives each move its score, and each mistake its mark and a better line as a variation. A move
// that has a mark keeps it, and a variation that is there is not extended. Returns how many of the
// tree's own scores have changed.
std::size_t add_review(GameTree& tree, const GameReview& review, const LineFinder& go_on);

}  // namespace amazons::host
