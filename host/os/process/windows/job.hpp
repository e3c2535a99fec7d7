#pragma once

#include <cstdint>
#include <vector>

#include "core/base/time.hpp"
#include "os/windows/descriptor.hpp"

namespace amazons::host {

// A bot and all that it starts. Windows ends them when the host ends, in whatever way.
class Job {
 public:
  Job();

  // The process must not have run yet, or it could start others outside the job.
  bool adopt(HANDLE process) const;

  void pause();
  void resume();

  // Returns once they have let go of their files.
  void kill();

  Duration cpu_time() const;

  // In use, and not only reserved.
  std::int64_t memory_mb() const;

 private:
  std::vector<Descriptor> members() const;

  Descriptor job_;
  std::vector<Descriptor> paused_;
};

// Windows counts in tenths of a microsecond.
using SystemTicks = std::chrono::duration<std::int64_t, std::ratio<1, 10'000'000>>;

}  // namespace amazons::host
