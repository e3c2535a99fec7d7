#pragma once

#include <array>

#include "os/process/launch.hpp"
#include "os/process/windows/job.hpp"

namespace amazons::host {

// Starts it in the job, with these as its stdin, stdout and stderr. Throws StartError.
Descriptor spawn(const Launch& launch, const Job& job, const std::array<HANDLE, 3>& streams);

}  // namespace amazons::host
