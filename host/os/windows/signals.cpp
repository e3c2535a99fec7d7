#include <windows.h>

#include <cstdlib>

#include "os/interrupt.hpp"

namespace amazons::host {

namespace {

// It gets a thread of its own. If the window is being closed, the program ends when it returns.
BOOL WINAPI on_console_event(DWORD /*event*/) {
  take_interrupt();
  ::Sleep(kSecondsToTidyUp * 1000);
  std::_Exit(kExitInterrupted);
}

}  // namespace

void set_up_signals() {
  // Bots inherit this, so that no crash or missing DLL waits for a click in a dialog.
  ::SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
  ::SetConsoleCtrlHandler(on_console_event, TRUE);
}

}  // namespace amazons::host
