#include "os/listening_socket.hpp"

#include <sys/socket.h>

namespace amazons::host {

void allow_quick_restart(Socket socket) {
  const int yes = 1;
  ::setsockopt(static_cast<int>(socket), SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
}

void lengthen_backlog(Socket socket) { ::listen(static_cast<int>(socket), SOMAXCONN); }

}  // namespace amazons::host
