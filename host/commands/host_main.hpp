#pragma once

namespace amazons::host {

// Runs the command that the words name, and returns its exit status.
int host_main(int count, char** words);

}  // namespace amazons::host
