#pragma once

#include <string>

namespace amazons::host {

// This program as the user can type it.
std::string own_command();

}  // namespace amazons::host
