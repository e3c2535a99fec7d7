#include <unistd.h>

#include <csignal>

#include "os/interrupt.hpp"

namespace amazons::host {

namespace {

void handle(int signal, void (*handler)(int)) {
  struct sigaction action{};  // Without SA_RESTART, so that a blocked read returns.
  action.sa_handler = handler;
  ::sigaction(signal, &action, nullptr);
}

void on_interrupt(int /*signal*/) {
  if (!take_interrupt()) return;
  handle(SIGALRM, [](int) { ::_exit(kExitInterrupted); });
  ::alarm(kSecondsToTidyUp);
}

}  // namespace

void set_up_signals() {
  handle(SIGPIPE, SIG_IGN);
  handle(SIGXFSZ, SIG_IGN);
  handle(SIGCHLD, SIG_DFL);  // If it were inherited as ignored, no exit status could be had.
  handle(SIGINT, on_interrupt);
  handle(SIGTERM, on_interrupt);
  const bool under_nohup = std::signal(SIGHUP, SIG_IGN) == SIG_IGN;
  if (!under_nohup) handle(SIGHUP, on_interrupt);
}

}  // namespace amazons::host
