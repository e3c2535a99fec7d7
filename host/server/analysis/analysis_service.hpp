// A table's analysis, hints and review, shared by the requests.
#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "server/analysis/position_analysis.hpp"
#include "server/analysis/review_task.hpp"

namespace amazons::host {

class AnalysisService {
 public:
  explicit AnalysisService(const PlayerMenu& menu);

  // Each returns what is known so far, as JSON, and keeps its engine at work a little longer.
  std::string analyse(const Game& game, std::int64_t tab);
  std::string hint(const Game& game, std::int64_t tab);
  // Of its last move.
  std::string judge(const Game& game, std::int64_t tab);
  std::string review(const GameRecord& record);

 private:
  PositionAnalysis::Report follow(PositionAnalysis& analysis, const Game& game, std::int64_t tab);
  void note_news();
  void keep_going(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any woken_;
  bool has_news_ = false;
  PositionAnalysis
      analysis_;  // The engines call note_news until they end, so they come after its parts.
  PositionAnalysis hints_;
  ReviewTask review_;
  std::jthread thread_;
};

}  // namespace amazons::host
