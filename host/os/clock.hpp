// The host's time, which stands still while the host does: under Ctrl-Z or SIGSTOP, in a suspended
// job, or on a machine that has frozen. So no limit or deadline charges a stall to anybody.
#pragma once

#include <memory>

#include "core/base/time.hpp"

namespace amazons::host {

struct Clock {
  using duration = Duration;
  using rep = duration::rep;
  using period = duration::period;
  using time_point = std::chrono::time_point<Clock>;
  static constexpr bool is_steady = true;

  static time_point now();
};

using Instant = Clock::time_point;

class Alarm;

// Stalls are noticed for as long as this lasts. Without it, Clock is the system's steady clock.
class StallWatch {
 public:
  StallWatch();
  ~StallWatch();

 private:
  std::unique_ptr<Alarm> heartbeat_;
};

}  // namespace amazons::host
