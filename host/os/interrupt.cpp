#include "os/interrupt.hpp"

#include <atomic>
#include <cstdlib>

#include "core/base/errors.hpp"

namespace amazons::host {

namespace {

std::atomic<bool> deferring = false;
std::atomic<bool> flag = false;

}  // namespace

bool take_interrupt() {
  if (!deferring) std::_Exit(kExitInterrupted);
  return !flag.exchange(true);
}

void defer_interrupts() { deferring = true; }

bool interrupted() { return flag.load(std::memory_order_relaxed); }

void throw_if_interrupted() {
  if (interrupted()) throw Interrupted{};
}

}  // namespace amazons::host
