// Decides when to stop searching for one move, given the clock, a fixed time or a node limit.
#pragma once

#include <amazons/plugin.h>

#include <chrono>
#include <optional>

namespace otrera {

class TimeManager {
 public:
  TimeManager(const amazons_request& request, int contested_squares);

  // The fraction of the time or of the nodes that is used up, or 1 if the host wants a move now. It
  // stays at 0 in a search with no limit.
  double fraction_used(std::int64_t nodes) const;

  // On a clock, an easy move is played early, to save time for harder ones. `visit_share` is the
  // best move's fraction of all visits.
  bool can_stop_early(std::int64_t nodes, float visit_share) const;

  // The whole budget as an approximate time, for sizing work that cannot be interrupted.
  std::int64_t microseconds() const;

  std::chrono::steady_clock::duration elapsed() const {
    return std::chrono::steady_clock::now() - start_;
  }

 private:
  const amazons_request& request_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::optional<double> max_ms_;
};

}  // namespace otrera
