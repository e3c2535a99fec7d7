// An engine that is asked about positions. Its process ends soon after the last sign of interest,
// so a tab that closes without a word leaves nothing running.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "os/clock.hpp"
#include "server/bots/seat.hpp"

namespace amazons::host {

class AnalysisEngine {
 public:
  // `on_news` is called from another thread when there may be an answer.
  AnalysisEngine(const MenuItem& engine, std::function<void()> on_news)
      : item_(engine), on_news_(std::move(on_news)) {}

  // Replaces any earlier request. The side to move must have a move.
  void ask(const Game& game, Milliseconds time);
  void cancel();
  bool busy() const { return busy_; }

  // Of the latest request, best first.
  std::vector<Info> lines() const { return seat_.status().lines; }
  std::optional<BestMove> take_answer();

  // Why the engine has failed. Once that is taken, it can be tried again.
  bool has_failed() const { return problem_.has_value(); }
  std::string take_problem();

  void note_interest();
  bool wanted() const { return Clock::now() < wanted_until_; }

  // Returns when to call it again at the latest.
  Instant leave_if_unwanted();

 private:
  void leave();

  const MenuItem& item_;
  std::function<void()> on_news_;
  Seat seat_;
  bool busy_ = false;
  std::optional<std::string> problem_;
  Instant wanted_until_;
};

}  // namespace amazons::host
