// Counts the parts of a job as they are done, on stderr.
#pragma once

#include <mutex>
#include <string>

#include "core/base/errors.hpp"
#include "os/clock.hpp"
#include "os/console.hpp"

namespace amazons::host {

// Threads may share one. It prints nothing if the title is empty.
class StepProgress {
 public:
  StepProgress(std::string title, std::size_t total) : title_(std::move(title)), total_(total) {}
  ~StepProgress();
  StepProgress(const StepProgress&) = delete;
  StepProgress& operator=(const StepProgress&) = delete;

  // One more is done. `report` may print what is to be said of it.
  void advance(const std::function<void()>& report = [] {});

 private:
  void erase();

  std::string title_;
  std::size_t total_;
  std::size_t done_ = 0;
  bool is_drawn_ = false;
  Instant last_line_ = Clock::now();
  std::mutex mutex_;
};

}  // namespace amazons::host
