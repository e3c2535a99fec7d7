// Ctrl-C, SIGTERM and a closed terminal.
#pragma once

namespace amazons::host {

inline constexpr int kExitInterrupted = 130;
inline constexpr unsigned kSecondsToTidyUp = 5;

// An interrupt ends the program at once, and a broken pipe or a full quota is an ordinary error.
void set_up_signals();

// From now on an interrupt only sets the flag, so that the program can tidy up. If it has not
// ended a few seconds later, it is ended.
void defer_interrupts();

bool interrupted();
void throw_if_interrupted();

// For the system's handler, in which it is safe to call. True if the time to tidy up starts now.
bool take_interrupt();

}  // namespace amazons::host
