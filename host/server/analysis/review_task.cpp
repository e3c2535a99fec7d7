#include "server/analysis/review_task.hpp"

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

void ReviewTask::follow(const Game& game) {
  if (const std::size_t shared = shared_positions(game_, game); shared <= evaluations_.size()) {
    engine_.cancel();
    evaluations_.resize(shared);
  }
  game_ = game;
  engine_.note_interest();
  ask_next();
}

Instant ReviewTask::advance() {
  if (const auto answer = engine_.take_answer()) {
    evaluations_.push_back({answer->score});
    if (answer->move) evaluations_.back().line = {*answer->move};
  }
  if (engine_.wanted()) ask_next();
  return engine_.leave_if_unwanted();
}

void ReviewTask::ask_next() {
  if (done() || engine_.busy() || engine_.has_failed()) return;
  Game game(game_.start());
  for (const Move move : std::span(game_.moves()).first(evaluations_.size())) game.play(move);
  if (game.position().has_move()) {
    engine_.ask(game, kTimeToReview);
  } else {
    evaluations_.push_back(evaluation_when_lost());
  }
}

}  // namespace amazons::host
