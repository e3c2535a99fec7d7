#include "os/listening_socket.hpp"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

namespace amazons::host {

void allow_quick_restart(Socket socket) {
  const int yes = 1;
  ::setsockopt(static_cast<int>(socket), SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
}

void lengthen_backlog(Socket socket) { ::listen(static_cast<int>(socket), SOMAXCONN); }

void accept_only_with_data(Socket socket) {
  const int seconds = 120;
  ::setsockopt(static_cast<int>(socket), IPPROTO_TCP, TCP_DEFER_ACCEPT, &seconds, sizeof seconds);
}

}  // namespace amazons::host
