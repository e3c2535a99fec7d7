#include "search/time_manager.hpp"

#include <algorithm>

namespace otrera {

namespace {

// Moves take almost no time once the sides are separated, so the number of moves that still need
// time is estimated from the number of contested squares.
constexpr double kContestedPerMove = 4.5;
constexpr double kMinMovesLeft = 5;

// Even a clearly best move is searched for this fraction of the move's maximum time.
constexpr double kEasyMoveFraction = 0.3;
constexpr double kMaxOverAverageTime = 1.8;

// The reserve covers lag, and the pauses of a busy machine, which can last over 100 ms. Of a clock
// that holds little more than the reserve, only a small part is used.
constexpr double kReserveMs = 250;
constexpr double kLeastUsableFraction = 0.1;
constexpr double kIncrementFraction = 0.9;

constexpr std::int64_t kNodesPerMicrosecond = 2;
constexpr double kMsWhenUnlimited = 1000;

double max_ms_on_clock(const amazons_request& request, int contested_squares) {
  const auto clock = static_cast<double>(request.clock_ms);
  const double usable = std::max(clock - kReserveMs, kLeastUsableFraction * clock);
  const double moves_left = std::max(contested_squares / kContestedPerMove, kMinMovesLeft);
  const double average =
      usable / moves_left + kIncrementFraction * static_cast<double>(request.increment_ms);
  return std::min(kMaxOverAverageTime * average, usable / 2);
}

}  // namespace

TimeManager::TimeManager(const amazons_request& request, int contested_squares)
    : request_(request) {
  if (request.movetime_ms > 0) {
    max_ms_ = static_cast<double>(request.budget_ms);
  } else if (request.clock_ms > 0) {
    max_ms_ = max_ms_on_clock(request, contested_squares);
  }
}

double TimeManager::fraction_used(std::int64_t nodes) const {
  // For a fixed time a move, ask the host: its clock also counts the work done before this object
  // was made.
  if ((request_.movetime_ms > 0 ? request_.should_stop : request_.stop_requested)(&request_) != 0)
    return 1;
  const double ms = std::chrono::duration<double, std::milli>(elapsed()).count();
  const double time_fraction = max_ms_ ? ms / *max_ms_ : 0;
  if (request_.nodes == 0) return time_fraction;
  return std::max(time_fraction, static_cast<double>(nodes) / static_cast<double>(request_.nodes));
}

bool TimeManager::can_stop_early(std::int64_t nodes, float visit_share) const {
  return request_.movetime_ms == 0 && request_.nodes == 0 &&
         fraction_used(nodes) >= std::max(kEasyMoveFraction, 1.0 - visit_share);
}

std::int64_t TimeManager::microseconds() const {
  if (request_.nodes > 0) return request_.nodes / kNodesPerMicrosecond;
  return static_cast<std::int64_t>(1000 * max_ms_.value_or(kMsWhenUnlimited));
}

}  // namespace otrera
