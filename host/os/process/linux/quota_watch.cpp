#include "os/process/linux/quota_watch.hpp"

#include <sys/stat.h>

#include <algorithm>

#include "core/base/sizes.hpp"
#include "os/process/linux/family.hpp"
#include "os/process/linux/folder_reader.hpp"

namespace amazons::host {

namespace {

using std::chrono::steady_clock;

constexpr Milliseconds kShortestInterval{5};
constexpr Milliseconds kUsualInterval{20};
constexpr Milliseconds kLongestInterval{100};
constexpr std::int64_t kFastestLeakKbPerMs = 8000;
constexpr int kRestForEachLook =
    10;  // So that a large bot's watch takes a tenth of a core at most.

std::int64_t bytes_in(FolderReader folder, std::int64_t most, int depth) {
  constexpr int kDeepest = 200;
  constexpr std::int64_t kBlock = 4 * kKiB;
  std::int64_t bytes = 0;
  while (const char* const name = bytes > most ? nullptr : folder.next()) {
    struct stat status{};
    if (::fstatat(folder.descriptor(), name, &status, AT_SYMLINK_NOFOLLOW) != 0) continue;
    bytes += std::max<std::int64_t>(status.st_blocks * 512, kBlock);
    if (S_ISDIR(status.st_mode) && depth < kDeepest) {
      bytes += bytes_in(FolderReader(name, folder.descriptor()), most - bytes, depth + 1);
    }
  }
  return bytes;
}

steady_clock::time_point next_look(steady_clock::time_point start, Duration interval) {
  const auto now = steady_clock::now();
  return now + std::max<Duration>(interval, std::min<Duration>((now - start) * kRestForEachLook,
                                                               10 * kLongestInterval));
}

}  // namespace

std::int64_t bytes_on_disk(const char* folder, std::int64_t most) {
  return bytes_in(FolderReader(folder), most, 0);
}

Excess QuotaWatch::look() {
  if (!quota_.limits_anything()) return Excess::none;
  if (steady_clock::now() >= processes_due_) {
    if (const Excess excess = look_at_processes(); excess != Excess::none) return excess;
  }
  const Moment start = steady_clock::now();
  if (start < disk_due_) return Excess::none;
  const Excess excess = look_at_disk();
  disk_due_ = next_look(start, quota_.disk_mb ? kUsualInterval : kForever);
  return excess;
}

Excess QuotaWatch::look_at_processes() {
  const pid_t self = ::getpid();
  const std::int64_t most_tasks = quota_.processes.value_or(INT32_MAX) + quota_.helpers;
  const Footprint footprint = rough_footprint(self, most_tasks);
  if (footprint.tasks > most_tasks) return Excess::processes;

  const Moment start = steady_clock::now();
  Milliseconds interval = quota_.processes ? kUsualInterval : kLongestInterval;
  if (quota_.memory_mb) {
    const std::int64_t limit_kb = *quota_.memory_mb * 1024;
    const std::int64_t used_kb =
        footprint.memory_kb > limit_kb ? exact_memory_kb(self) : footprint.memory_kb;
    if (used_kb > limit_kb) return Excess::memory;
    interval = std::clamp(Milliseconds((limit_kb - used_kb) / kFastestLeakKbPerMs),
                          kShortestInterval, interval);
  }
  processes_due_ = next_look(start, interval);
  return Excess::none;
}

Excess QuotaWatch::look_at_disk() const {
  if (!quota_.disk_mb) return Excess::none;
  const std::int64_t most = quota_.most_bytes() - bytes_in_deleted_files(::getpid());
  return bytes_on_disk(quota_.disk_folder.c_str(), most) > most ? Excess::disk : Excess::none;
}

int QuotaWatch::milliseconds_to_next_look() const {
  if (!quota_.limits_anything()) return -1;
  const auto left = std::min(processes_due_, disk_due_) - steady_clock::now();
  return static_cast<int>(std::max(std::chrono::ceil<Milliseconds>(left), Milliseconds(0)).count());
}

}  // namespace amazons::host
