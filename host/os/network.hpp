#pragma once

#include <string>

namespace amazons::host {

// By which other machines of the local network can reach this one. Empty if none is known.
std::string own_network_address();

}  // namespace amazons::host
