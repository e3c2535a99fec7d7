#include "os/network.hpp"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>

#include <array>

namespace amazons::host {

std::string own_network_address() {
  std::array<char, INET_ADDRSTRLEN> text{};
  ifaddrs* all = nullptr;
  if (::getifaddrs(&all) != 0) return "";
  for (const ifaddrs* one = all; one != nullptr && text.front() == 0; one = one->ifa_next) {
    const bool is_connected = (one->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING;
    if (!is_connected || one->ifa_addr == nullptr || one->ifa_addr->sa_family != AF_INET) continue;
    ::inet_ntop(AF_INET, &reinterpret_cast<const sockaddr_in*>(one->ifa_addr)->sin_addr,
                text.data(), text.size());
  }
  ::freeifaddrs(all);
  return text.data();
}

}  // namespace amazons::host
