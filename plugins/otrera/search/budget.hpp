// When to stop thinking about one move.
#pragma once

#include <amazons/plugin.h>

#include <chrono>
#include <optional>

namespace otrera {

class Budget {
 public:
  Budget(const amazons_request& request, int contested_squares);

  // The part of the time or the nodes that is gone, or 1 if an answer is wanted now. A search with
  // no limit stays at 0.
  double spent(std::int64_t nodes) const;

  // On a clock, time saved on a plain move is there for a hard one. `share` is the best move's
  // part of the visits.
  bool is_enough(std::int64_t nodes, float share) const;

  // A rough measure of it, for work that cannot be interrupted.
  std::int64_t microseconds() const;

  std::chrono::steady_clock::duration elapsed() const {
    return std::chrono::steady_clock::now() - start_;
  }

 private:
  const amazons_request& request_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::optional<double> most_ms_;
};

}  // namespace otrera
