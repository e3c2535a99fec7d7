// A limit on the values of a game in a file, whatever its format.
#pragma once

#include <cstddef>

#include "core/base/errors.hpp"

namespace amazons::host {

// Each takes far more memory than its text does.
inline constexpr std::size_t kMostValues = 250'000;

inline void check_values(std::size_t count) {
  if (count <= kMostValues) return;
  throw InputError(
      "it has over {} moves, comments and other values, which is the limit. Take some variations "
      "out.",
      kMostValues);
}

// A journal's header lists all its run's openings, whose values take more bytes than empty ones.
inline void check_values_of_header(std::size_t count, std::size_t bytes) {
  constexpr std::size_t kLeastBytesOfValue = 8;
  if (count * kLeastBytesOfValue > bytes) check_values(count);
}

}  // namespace amazons::host
