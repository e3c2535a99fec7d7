// Confinement by bubblewrap: no network, no other processes, no rare system calls, and only the
// system's files.
#pragma once

#include <vector>

#include "os/process/launch.hpp"

namespace amazons::host {

struct Sandbox {
  std::vector<fs::path> readable = {};  // Besides the system's programs and libraries.
  std::vector<fs::path> secret = {};    // Hidden even where they lie in something readable.
  std::int64_t processes = 0;           // Of each bot or build, as in Quota.
  std::int64_t disk_mb = 0;
};

struct Mount {
  fs::path source;
  fs::path target;
  bool writable = false;
};

// The launch's words and folder are as seen from inside. `temporary` becomes its /tmp.
Launch confine(Launch launch, const Sandbox& sandbox, const fs::path& temporary,
               const std::vector<Mount>& mounts);

// As a quota counts it.
std::int64_t size_on_disk(const fs::path& folder);

// Those that this program has loaded from outside the system's folders, as from a conda prefix.
std::vector<fs::path> own_libraries_out_of_sight();

// Throws InputError if this machine cannot make one.
void require_sandbox(const Sandbox& sandbox);

// Throws InputError for a program on PATH that is installed where the sandbox cannot see it.
void require_in_sandbox(const Sandbox& sandbox, const std::string& program);

}  // namespace amazons::host
