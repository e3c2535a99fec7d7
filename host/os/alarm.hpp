// Does a piece of work again and again: when it is due, and whenever the alarm is rung. It has a
// thread of its own, or in a browser a timer.
#pragma once

#include <functional>
#include <memory>

#include "os/clock.hpp"

namespace amazons::host {

class Alarm {
 public:
  Alarm();
  ~Alarm();
  Alarm(const Alarm&) = delete;
  Alarm& operator=(const Alarm&) = delete;

  // The work is due at once, and returns when it is next due.
  void start(std::function<Instant()> work);
  // Any thread may call it, also before the start and after the stop. It never does the work
  // itself.
  void ring();
  // Waits for work in progress.
  void stop();

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace amazons::host
