#include "os/alarm.hpp"

#include <emscripten/eventloop.h>

#include <algorithm>
#include <utility>

namespace amazons::host {

struct Alarm::State {
  std::function<Instant()> work;
  int timer = 0;
  bool has_rung = false;

  void set_timer(Duration wait) {
    constexpr Duration kLongestWait = std::chrono::hours(1);  // A timer's wait can overflow.
    emscripten_clear_timeout(timer);
    const auto ms = std::chrono::ceil<Milliseconds>(std::clamp(wait, Duration(0), kLongestWait));
    timer = emscripten_set_timeout([](void* state) { static_cast<State*>(state)->do_work(); },
                                   static_cast<double>(ms.count()), this);
  }

  void do_work() {
    has_rung = false;
    const Instant due = work();
    if (!has_rung) set_timer(due - Clock::now());
  }
};

Alarm::Alarm() : state_(std::make_unique<State>()) {}
Alarm::~Alarm() { stop(); }

void Alarm::start(std::function<Instant()> work) {
  state_->work = std::move(work);
  ring();
}

void Alarm::ring() {
  if (state_->work && !std::exchange(state_->has_rung, true)) state_->set_timer(Duration(0));
}

void Alarm::stop() {
  emscripten_clear_timeout(state_->timer);
  state_->work = nullptr;
}

}  // namespace amazons::host
