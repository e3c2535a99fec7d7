// A table's analysis, hints and review, shared by the requests.
#pragma once

#include <mutex>

#include "os/alarm.hpp"
#include "server/analysis/position_analysis.hpp"
#include "server/analysis/review_task.hpp"

namespace amazons::host {

class AnalysisService {
 public:
  explicit AnalysisService(const PlayerMenu& menu);
  ~AnalysisService() { alarm_.stop(); }

  // Each returns what is known so far, as JSON, and keeps its engine at work a little longer.
  std::string analyse(const Game& game, std::int64_t tab);
  std::string hint(const Game& game, std::int64_t tab);
  // Of its last move.
  std::string judge(const Game& game, std::int64_t tab);
  std::string review(const GameRecord& record);

 private:
  PositionAnalysis::Report follow(PositionAnalysis& analysis, const Game& game, std::int64_t tab);

  std::mutex mutex_;
  Alarm alarm_;  // The engines ring it until they end, so they come after it.
  PositionAnalysis analysis_;
  PositionAnalysis hints_;
  ReviewTask review_;
};

}  // namespace amazons::host
