#include "web/study.hpp"

#include <algorithm>
#include <utility>

#include "web/study_json.hpp"

namespace amazons::host {

Study::Study(const Roster& roster)
    : analysis_(roster.analyst(), [this] { note_news(); }),
      review_(roster.adviser(), [this] { note_news(); }),
      thread_([this](const std::stop_token& stop) { keep_going(stop); }) {}

std::string Study::analyse(const Game& game, std::int64_t tab) {
  std::unique_lock lock(mutex_);
  const Analysis::Report report = analysis_.follow(game, tab);
  lock.unlock();
  note_news();
  return analysis_json(game.position(), report);
}

std::string Study::review(const Game& game) {
  std::unique_lock lock(mutex_);
  review_.follow(game);
  const std::vector<Opinion> opinions = review_.opinions();
  const std::string problem = review_.take_problem();
  lock.unlock();
  note_news();
  return review_json(game, opinions, problem);
}

void Study::note_news() {
  const std::scoped_lock lock(mutex_);
  has_news_ = true;
  woken_.notify_one();
}

void Study::keep_going(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (!stop.stop_requested()) {
    const Instant due = std::min(analysis_.advance(), review_.advance());
    woken_.wait_until(lock, stop, due, [&] { return std::exchange(has_news_, false); });
  }
}

}  // namespace amazons::host
