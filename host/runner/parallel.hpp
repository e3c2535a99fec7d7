#pragma once

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "core/base/time.hpp"

namespace amazons::host {

// Runs work(failed) on that many threads, and tick() on this one meanwhile. Once any of them
// throws, `failed` is set for the others to see, and the exception is passed on when all have
// ended.
template <class Work, class Tick>
void run_workers(std::size_t count, Work work, Tick tick) {
  std::atomic<bool> failed = false;
  std::exception_ptr failure;
  const auto guarded = [&](auto action) {
    try {
      action();
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
  };
  std::mutex mutex;
  std::condition_variable one_ended;
  std::size_t ended = 0;
  std::vector<std::thread> workers;
  guarded([&] {
    while (workers.size() < count) {
      workers.emplace_back([&] {
        guarded([&] { work(failed); });
        const std::scoped_lock lock(mutex);
        ++ended;
        one_ended.notify_one();
      });
    }
  });
  const auto all_end_soon = [&] {
    std::unique_lock lock(mutex);
    return one_ended.wait_for(lock, Milliseconds(100), [&] { return ended == workers.size(); });
  };
  while (!all_end_soon()) guarded(tick);
  for (std::thread& worker : workers) worker.join();
  if (failure) std::rethrow_exception(failure);
}

// work(i) for each i below `items`.
template <class Work>
void for_each_in_parallel(std::size_t items, std::size_t concurrency, Work work) {
  std::atomic<std::size_t> next = 0;
  run_workers(
      std::min(items, concurrency),
      [&](const std::atomic<bool>& failed) {
        for (std::size_t i = next++; i < items && !failed; i = next++) work(i);
      },
      [] {});
}

}  // namespace amazons::host
