#pragma once

#include <algorithm>
#include <atomic>
#include <exception>
#include <future>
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
  std::vector<std::future<void>> workers;
  guarded([&] {
    while (workers.size() < count) {
      workers.push_back(std::async(std::launch::async, [&] { guarded([&] { work(failed); }); }));
    }
  });
  for (const auto& worker : workers) {
    while (worker.wait_for(Milliseconds(100)) == std::future_status::timeout) guarded(tick);
  }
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
