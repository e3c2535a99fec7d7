#pragma once

#include <algorithm>
#include <atomic>
#include <thread>
#include <vector>

namespace otrera {

inline std::size_t cores() { return std::max(std::thread::hardware_concurrency(), 1U); }

// Calls work(i) for each i below the count, on all cores.
template <class Work>
void on_all_cores(std::size_t count, Work work) {
  std::atomic<std::size_t> next = 0;
  const auto take_work = [&] {
    for (std::size_t i = next++; i < count; i = next++) work(i);
  };
  std::vector<std::jthread> helpers(std::clamp<std::size_t>(count, 1, cores()) - 1);
  for (std::jthread& helper : helpers) helper = std::jthread(take_work);
  take_work();
}

}  // namespace otrera
