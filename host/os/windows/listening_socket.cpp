#include "os/listening_socket.hpp"

namespace amazons::host {

// Winsock's default allows it. Its SO_REUSEADDR would let two servers share the port.
void allow_quick_restart(Socket /*socket*/) {}

// Winsock ignores a second listen, so dependencies.cmake sets the library's own backlog.
void lengthen_backlog(Socket /*socket*/) {}

void accept_only_with_data(Socket /*socket*/) {}

}  // namespace amazons::host
