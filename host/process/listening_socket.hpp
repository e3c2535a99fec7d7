// What a server's socket needs beyond its library's defaults.
#pragma once

namespace amazons::host {

// Before binding. Unlike SO_REUSEPORT, it does not let two servers share a port.
void allow_quick_restart(int socket);

// After listening. A connection that finds the queue full waits a second before it tries again.
void lengthen_backlog(int socket);

}  // namespace amazons::host
