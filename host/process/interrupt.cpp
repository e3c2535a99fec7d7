#include "process/interrupt.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>

#include "base/errors.hpp"

namespace amazons::host {

namespace {

constexpr unsigned kSecondsToTidyUp = 5;

std::atomic<bool> deferring = false;
std::atomic<bool> flag = false;

void handle(int signal, void (*handler)(int)) {
  struct sigaction action{};  // Without SA_RESTART, so that a blocked read returns.
  action.sa_handler = handler;
  ::sigaction(signal, &action, nullptr);
}

void exit_now(int /*signal*/) { ::_exit(kExitInterrupted); }

void on_interrupt(int signal) {
  if (!deferring) exit_now(signal);
  if (flag.exchange(true)) return;
  handle(SIGALRM, exit_now);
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

void defer_interrupts() { deferring = true; }

bool interrupted() { return flag.load(std::memory_order_relaxed); }

void throw_if_interrupted() {
  if (interrupted()) throw Interrupted{};
}

}  // namespace amazons::host
