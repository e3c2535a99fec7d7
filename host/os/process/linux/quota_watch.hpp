// Holds a bot to its quota by looking at it often. The system's own limits will not do: they count
// memory that is only reserved, take one process or file at a time, and let root off.
#pragma once

#include <sys/types.h>

#include <cstdint>

#include "core/base/time.hpp"
#include "os/process/launch.hpp"

namespace amazons::host {

// It runs in the supervisor, so that it goes on while the host is stopped. It does not allocate.
class QuotaWatch {
 public:
  explicit QuotaWatch(const Quota& quota) : quota_(quota) {}

  // Looks at whatever is due.
  Excess look();
  Excess look_at_disk() const;

  // For poll, so -1 stands for never.
  int milliseconds_to_next_look() const;

 private:
  using Moment = std::chrono::steady_clock::time_point;

  Excess look_at_processes();

  const Quota& quota_;
  Moment processes_due_;
  Moment disk_due_;
};

// As the system counts it, with at least a block for each file. The count ends once it passes
// `most`.
std::int64_t bytes_on_disk(const char* folder, std::int64_t most = INT64_MAX);

}  // namespace amazons::host
