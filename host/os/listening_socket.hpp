// What a server's socket needs beyond its library's defaults.
#pragma once

#include <cstdint>

namespace amazons::host {

using Socket = std::intptr_t;  // Wide enough for either system.

// Before binding. Unlike SO_REUSEPORT, it does not let two servers share a port.
void allow_quick_restart(Socket socket);

// After listening. A connection that finds the queue full waits a second before it tries again.
void lengthen_backlog(Socket socket);

// Where the system can, it holds a connection until its request comes. A browser on a busy machine
// can take seconds over that, and a thread that waited so long would hold up Ctrl-C.
void accept_only_with_data(Socket socket);

}  // namespace amazons::host
