#pragma once

#include <string>

namespace amazons::host {

// A program for the kernel's seccomp, as bubblewrap takes it. It makes those system calls fail that
// no bot needs, and through which most escapes from a sandbox have gone.
const std::string& system_call_filter();

}  // namespace amazons::host
