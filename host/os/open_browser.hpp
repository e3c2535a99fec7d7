#pragma once

#include <string>

namespace amazons::host {

// Asks the desktop to show the address, and does not wait. Unlike a Child, the browser outlives
// this program and its Ctrl-C. False if the desktop could not be asked.
bool open_browser(const std::string& address);

}  // namespace amazons::host
