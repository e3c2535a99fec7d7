#pragma once

#include <chrono>
#include <cstdint>

namespace amazons::host {

using Duration = std::chrono::nanoseconds;
using Milliseconds = std::chrono::milliseconds;

// Stands for "no limit", and can be added to the present without overflow.
inline constexpr Milliseconds kForever = std::chrono::hours(24 * 365 * 10);

constexpr std::int64_t whole_ms(Duration duration) {
  return std::chrono::round<Milliseconds>(duration).count();
}

}  // namespace amazons::host
