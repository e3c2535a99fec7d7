#include "os/alarm.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

namespace amazons::host {

struct Alarm::State {
  std::mutex mutex;
  std::condition_variable_any woken;
  bool has_rung = false;
  std::jthread thread;
};

Alarm::Alarm() : state_(std::make_unique<State>()) {}
Alarm::~Alarm() { stop(); }

void Alarm::start(std::function<Instant()> work) {
  state_->thread = std::jthread([&state = *state_,
                                 work = std::move(work)](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      const Instant due = work();
      std::unique_lock lock(state.mutex);
      state.woken.wait_until(lock, stop, due, [&] { return std::exchange(state.has_rung, false); });
    }
  });
}

void Alarm::ring() {
  const std::scoped_lock lock(state_->mutex);
  state_->has_rung = true;
  state_->woken.notify_one();
}

void Alarm::stop() { state_->thread = {}; }

}  // namespace amazons::host
