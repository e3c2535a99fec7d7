#include "search/time_manager.hpp"

#include <doctest/doctest.h>

namespace otrera {
namespace {

std::int64_t most_ms(std::int64_t clock_ms, std::int64_t increment_ms, int contested_squares) {
  amazons_request request{};
  request.clock_ms = clock_ms;
  request.increment_ms = increment_ms;
  return TimeManager(request, contested_squares).microseconds() / 1000;
}

TEST_CASE("at 1+0.01, a game of the slowest moves keeps time for a busy machine's pause") {
  constexpr std::int64_t kIncrementMs = 10;
  constexpr std::int64_t kLagMs = 2;
  std::int64_t clock_ms = 1000;
  for (int contested = 92; contested > 0; contested -= 2) {
    clock_ms -= most_ms(clock_ms, kIncrementMs, contested) + kLagMs;
    CHECK(clock_ms > 150);
    clock_ms += kIncrementMs;
  }
  CHECK(clock_ms < 400);
}

TEST_CASE("a clock that holds less than the reserve still gives time to think") {
  CHECK(most_ms(200, 100, 92) >= 10);
}

}  // namespace
}  // namespace otrera
