#include "server/analysis/analysis_service.hpp"

#include <algorithm>
#include <utility>

#include "os/clock.hpp"
#include "server/analysis/analysis_json.hpp"

namespace amazons::host {

AnalysisService::AnalysisService(const PlayerMenu& menu)
    : analysis_(menu.multipv_engine(), [this] { note_news(); }),
      review_(menu.hint_engine(), [this] { note_news(); }),
      thread_([this](const std::stop_token& stop) { keep_going(stop); }) {}

std::string AnalysisService::analyse(const Game& game, std::int64_t tab) {
  std::unique_lock lock(mutex_);
  const PositionAnalysis::Report report = analysis_.follow(game, tab);
  lock.unlock();
  note_news();
  return analysis_json(game.position(), report);
}

std::string AnalysisService::review(const Game& game) {
  std::unique_lock lock(mutex_);
  review_.follow(game);
  const GameReview so_far = review_.review();
  const std::string problem = review_.take_problem();
  lock.unlock();
  note_news();
  return review_json(so_far, problem);
}

void AnalysisService::note_news() {
  const std::scoped_lock lock(mutex_);
  has_news_ = true;
  woken_.notify_one();
}

void AnalysisService::keep_going(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (!stop.stop_requested()) {
    const Instant due = std::min(analysis_.advance(), review_.advance());
    woken_.wait_until(lock, stop, due, [&] { return std::exchange(has_news_, false); });
  }
}

}  // namespace amazons::host
