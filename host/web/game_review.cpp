#include "web/game_review.hpp"

#include <algorithm>
#include <span>

namespace amazons::host {

namespace {

std::size_t shared_positions(const Game& a, const Game& b) {
  if (a.start() != b.start()) return 0;
  const auto parting = std::ranges::mismatch(a.moves(), b.moves()).in1;
  return static_cast<std::size_t>(parting - a.moves().begin()) + 1;
}

}  // namespace

void GameReview::follow(const Game& game) {
  if (const std::size_t shared = shared_positions(game_, game); shared <= opinions_.size()) {
    consultant_.cancel();
    opinions_.resize(shared);
  }
  game_ = game;
  consultant_.note_interest();
  ask_next();
}

Instant GameReview::advance() {
  if (const auto answer = consultant_.take_answer()) {
    opinions_.push_back({answer->score});
    if (answer->move) opinions_.back().line = {*answer->move};
  }
  if (consultant_.wanted()) ask_next();
  return consultant_.leave_if_unwanted();
}

void GameReview::ask_next() {
  if (done() || consultant_.busy() || consultant_.has_failed()) return;
  Game game(game_.start());
  for (const Move move : std::span(game_.moves()).first(opinions_.size())) game.play(move);
  if (game.position().has_move()) {
    consultant_.ask(game, kTimeToReview);
  } else {
    opinions_.push_back(opinion_when_lost());
  }
}

}  // namespace amazons::host
