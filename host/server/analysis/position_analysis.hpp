// The best lines in the positions that the tabs show. One position is searched at a time.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "os/clock.hpp"
#include "server/analysis/analysis_engine.hpp"

namespace amazons::host {

class PositionAnalysis {
 public:
  struct Report {
    std::vector<Info> lines = {};
    bool done = false;
    std::string problem = {};
    BestMove best = {};  // Once it is done.
  };

  PositionAnalysis(const MenuItem& engine, Milliseconds time, std::function<void()> on_news)
      : engine_(engine, std::move(on_news)), time_(time) {}

  std::optional<Report> finished(const Position& position) const;

  // What is known so far. The search goes on for as long as this is asked again and again.
  Report follow(const Game& game, std::int64_t tab);

  // Returns when to call it again at the latest.
  Instant advance();

 private:
  AnalysisEngine engine_;
  Milliseconds time_;
  std::string searched_;  // A FEN.
  std::int64_t searched_for_ = 0;
  std::map<std::string, Report> finished_;
};

}  // namespace amazons::host
