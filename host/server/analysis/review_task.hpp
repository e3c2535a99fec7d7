// Keeps an engine at work on the review of the board's game.
#pragma once

#include <string>

#include "core/review/game_review.hpp"
#include "os/clock.hpp"
#include "server/analysis/analysis_engine.hpp"

namespace amazons::host {

class ReviewTask {
 public:
  ReviewTask(const MenuItem& engine, std::function<void()> on_news)
      : engine_(engine, std::move(on_news)) {}

  // The review goes on for as long as this is called again and again.
  void follow(const GameRecord& record);

  // Returns when to call it again at the latest.
  Instant advance();

  const GameReview& review() const { return review_; }
  std::string take_problem() { return engine_.take_problem(); }

 private:
  void ask_next();

  AnalysisEngine engine_;
  GameReview review_;
};

}  // namespace amazons::host
