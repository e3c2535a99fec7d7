#include "server/analysis/review_task.hpp"

namespace amazons::host {

void ReviewTask::follow(const GameRecord& record) {
  if (review_.follow(record)) engine_.cancel();
  engine_.note_interest();
  ask_next();
}

Instant ReviewTask::advance() {
  if (const auto answer = engine_.take_answer()) review_.add(*answer);
  if (engine_.wanted()) ask_next();
  return engine_.leave_if_unwanted();
}

void ReviewTask::ask_next() {
  if (review_.done() || engine_.busy() || engine_.has_failed()) return;
  engine_.ask(review_.next_position(), kTimeToReview);
}

}  // namespace amazons::host
