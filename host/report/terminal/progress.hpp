#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "os/clock.hpp"
#include "os/console.hpp"
#include "runner/runner.hpp"

namespace amazons::host {

// Follows a run on stderr: a bar that is redrawn on a terminal, and plain lines elsewhere.
class ProgressDisplay : public RunObserver {
 public:
  // With `watch` it also draws the board, of one game at a time.
  ProgressDisplay(const Run& run, std::optional<std::size_t> shard, bool watch);
  ~ProgressDisplay() override;

  void on_position(const ScheduledGame& scheduled, const Game& game) override;
  void on_game(const PlayedGame& game) override;
  void on_tick() override;

 private:
  std::string status() const;
  std::string bar() const;
  void print(const std::string& lasting);

  const Run& run_;
  bool watch_;
  bool terminal_ = is_terminal(Stream::error);
  bool colour_ = wants_colour(Stream::error);
  std::size_t done_ = 0;
  std::size_t total_;
  std::size_t wins_of_first_ = 0;
  std::vector<int> forfeits_shown_;
  Instant start_ = Clock::now();
  Instant last_line_ = start_;

  std::mutex screen_;
  std::optional<std::size_t> watched_;
  std::string picture_;
  std::string status_;
  std::size_t lines_to_erase_ = 0;
};

}  // namespace amazons::host
