#include "search/budget.hpp"

#include <algorithm>

namespace otrera {

namespace {

// The moves after the walls are up need no time, and they are near when little is contested.
constexpr double kContestedPerMove = 4.5;
constexpr double kFewestMovesLeft = 5;

// A clear best move gets this part of the most that a move may take.
constexpr double kPartForPlainMove = 0.3;
constexpr double kMostPerUsual = 1.8;

// What is kept back is for lag, and for filling.
constexpr double kReserveMs = 50;
constexpr double kPartOfIncrement = 0.9;

constexpr std::int64_t kNodesPerMicrosecond = 2;
constexpr double kMsWhenUnlimited = 1000;

double most_on_clock(const amazons_request& request, int contested_squares) {
  const auto clock = static_cast<double>(request.clock_ms);
  const double usable = clock - std::min(clock / 4, kReserveMs);
  const double moves_left = std::max(contested_squares / kContestedPerMove, kFewestMovesLeft);
  const double usual =
      usable / moves_left + kPartOfIncrement * static_cast<double>(request.increment_ms);
  return std::min(kMostPerUsual * usual, usable / 2);
}

}  // namespace

Budget::Budget(const amazons_request& request, int contested_squares) : request_(request) {
  if (request.movetime_ms > 0) {
    most_ms_ = static_cast<double>(request.budget_ms);
  } else if (request.clock_ms > 0) {
    most_ms_ = most_on_clock(request, contested_squares);
  }
}

double Budget::spent(std::int64_t nodes) const {
  // The host's own measure of a fixed time includes the work before this budget began.
  if ((request_.movetime_ms > 0 ? request_.should_stop : request_.stop_requested)(&request_) != 0)
    return 1;
  const double ms = std::chrono::duration<double, std::milli>(elapsed()).count();
  const double of_time = most_ms_ ? ms / *most_ms_ : 0;
  if (request_.nodes == 0) return of_time;
  return std::max(of_time, static_cast<double>(nodes) / static_cast<double>(request_.nodes));
}

bool Budget::is_enough(std::int64_t nodes, float share) const {
  return request_.movetime_ms == 0 && request_.nodes == 0 &&
         spent(nodes) >= std::max(kPartForPlainMove, 1.0 - share);
}

std::int64_t Budget::microseconds() const {
  if (request_.nodes > 0) return request_.nodes / kNodesPerMicrosecond;
  return static_cast<std::int64_t>(1000 * most_ms_.value_or(kMsWhenUnlimited));
}

}  // namespace otrera
