#include "process/listening_socket.hpp"

#include <sys/socket.h>

namespace amazons::host {

void allow_quick_restart(int socket) {
  const int yes = 1;
  ::setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
}

void lengthen_backlog(int socket) { ::listen(socket, SOMAXCONN); }

}  // namespace amazons::host
