#include "os/clock.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>

#include "core/base/platform.hpp"
#include "os/alarm.hpp"

namespace amazons::host {

namespace {

// A browser may run a timer only once a second.
constexpr Milliseconds kHeartbeat{kInBrowser ? 250 : 15};
// A busy machine often delays a heartbeat by less.
constexpr Milliseconds kShortestStall{kInBrowser ? 1500 : 60};
constexpr Duration kNotWatched = Duration::max();

std::mutex stall_mutex;
std::atomic<Duration> last_heartbeat = kNotWatched;
std::atomic<Duration> time_stalled = Duration(0);

Duration steady_time() { return std::chrono::steady_clock::now().time_since_epoch(); }

Instant beat() {
  const std::scoped_lock lock(stall_mutex);
  const Duration now = steady_time();
  const Duration gap = now - last_heartbeat.load();
  if (gap > kShortestStall) time_stalled = time_stalled.load() + gap;
  last_heartbeat = now;
  return Instant(now - time_stalled.load());
}

}  // namespace

Instant Clock::now() {
  // Read in this order, a stall that begins between any two of them shows as a gap.
  const Duration heartbeat = last_heartbeat;
  const Duration stalled = time_stalled;
  const Duration now = steady_time();
  // The beginning of a stall has been told as time before it is known for one, and is not taken
  // back.
  thread_local Instant latest = Instant::min();
  return latest =
             std::max(latest, now - heartbeat > kShortestStall ? beat() : Instant(now - stalled));
}

StallWatch::StallWatch() : heartbeat_(std::make_unique<Alarm>()) {
  heartbeat_->start([] { return beat() + kHeartbeat; });
}

StallWatch::~StallWatch() {
  heartbeat_->stop();
  last_heartbeat = kNotWatched;
}

}  // namespace amazons::host
