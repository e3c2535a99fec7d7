// Every bot's parent is a supervisor: a small process whose one job is to outlive it. When the bot
// ends, or the host does (even by SIGKILL), the supervisor kills whatever the bot has left behind.
#pragma once

#include <sys/types.h>

#include <cstdint>

namespace amazons::host {

// Over the control socket, a socket, the supervisor sends the bot's pid_t and later this. Any byte
// from the host is an order to kill; the end of the stream means that the host has gone.
struct SupervisorReport {
  int wait_status = 0;
  std::int64_t cpu_microseconds = 0;
};

// Call between fork and exec. The caller becomes the supervisor; the call returns only in its
// child.
void fork_under_supervisor(int control);

}  // namespace amazons::host
