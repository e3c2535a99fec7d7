// Gathers an engine's evaluation of each position of the game, from the first.
#pragma once

#include <string>
#include <vector>

#include "core/review/judgement.hpp"
#include "server/analysis/analysis_engine.hpp"

namespace amazons::host {

class ReviewTask {
 public:
  ReviewTask(const MenuItem& engine, std::function<void()> on_news)
      : engine_(engine, std::move(on_news)) {}

  // The review goes on for as long as this is called again and again. It keeps what it knows of
  // the moves that this game shares with the last.
  void follow(const Game& game);

  // Returns when to call it again at the latest.
  Instant advance();

  const std::vector<Evaluation>& evaluations() const { return evaluations_; }
  bool done() const { return evaluations_.size() > game_.moves().size(); }
  std::string take_problem() { return engine_.take_problem(); }

 private:
  void ask_next();

  AnalysisEngine engine_;
  Game game_;
  std::vector<Evaluation> evaluations_;
};

}  // namespace amazons::host
