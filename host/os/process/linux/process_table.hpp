#pragma once

#include <dirent.h>
#include <sys/types.h>

#include <array>
#include <cstdint>
#include <optional>

#include "core/base/time.hpp"
#include "os/linux/descriptor.hpp"

namespace amazons::host {

struct ProcessEntry {
  pid_t id = 0;
  pid_t parent = 0;
  pid_t group = 0;
  std::int64_t own_ticks = 0;
  std::int64_t reaped_ticks = 0;  // Of the children that it has waited for.
  std::int64_t resident_pages = 0;
};

// Reads /proc without allocating, so that a supervisor can use it.
class ProcessTable {
 public:
  ProcessTable();
  std::optional<ProcessEntry> next();

 private:
  std::optional<ProcessEntry> read_entry(const char* id) const;

  Descriptor folder_;
  alignas(dirent64) std::array<char, 8192> names_{};
  ssize_t size_ = 0;
  ssize_t at_ = 0;
};

// What a supervisor's descendants have used.
struct FamilyUsage {
  Duration cpu_besides_bot = {};
  std::int64_t resident_mb = 0;
};

FamilyUsage survey_family(pid_t supervisor, pid_t bot);

}  // namespace amazons::host
