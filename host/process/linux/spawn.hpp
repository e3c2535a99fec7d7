#pragma once

#include <sys/types.h>

#include "process/launch.hpp"
#include "process/linux/descriptor.hpp"

namespace amazons::host {

// The host's ends of a started program. The three pipes do not block.
struct Spawned {
  pid_t warden = -1;
  pid_t bot = -1;  // Also its process group.
  Descriptor input;
  Descriptor output;
  Descriptor errors;
  Descriptor lifeline;
};

Spawned spawn(const Launch& launch);

void reap(pid_t warden);

}  // namespace amazons::host
