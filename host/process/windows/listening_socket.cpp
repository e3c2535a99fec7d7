#include "process/listening_socket.hpp"

#include <winsock2.h>

namespace amazons::host {

// A port is free again at once here, and SO_REUSEADDR would let another program take it over.
void allow_quick_restart(Socket socket) {
  const BOOL yes = TRUE;
  ::setsockopt(socket, SOL_SOCKET, SO_EXCLUSIVEADDRUSE, reinterpret_cast<const char*>(&yes),
               sizeof yes);
}

void lengthen_backlog(Socket socket) { ::listen(socket, SOMAXCONN); }

}  // namespace amazons::host
