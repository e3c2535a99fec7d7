#include "os/network.hpp"

#include <winsock2.h>

namespace amazons::host {

// Winsock takes an empty name for this machine's own.
std::string own_network_address() {
  const hostent* const own = ::gethostbyname("");
  if (own == nullptr || own->h_addr_list[0] == nullptr) return "";
  return ::inet_ntoa(*reinterpret_cast<const in_addr*>(own->h_addr_list[0]));
}

}  // namespace amazons::host
