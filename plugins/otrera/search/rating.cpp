#include "search/rating.hpp"

#include <algorithm>
#include <amazons/random.hpp>
#include <cmath>

#include "kernels/graph.hpp"

namespace otrera {

namespace {

struct RatedLevel {
  double inverse_temperature;
  double playouts;  // A move gets 0.5 to 1.5 times as many, rounded down. With none it is sampled.
  std::array<int, 2> ratings;
};

constexpr auto kRatedLevels = std::to_array<RatedLevel>({
#include "search/ratings.inc"
});

}  // namespace

Level level_for_move(int rating, const Position& position, std::uint64_t seed) {
  const std::size_t board = position.width() * position.height() > kMostSquaresLike8x8 ? 0 : 1;
  std::size_t row = 1;
  while (row + 1 < kRatedLevels.size() && kRatedLevels[row].ratings[board] < rating) ++row;
  const RatedLevel& low = kRatedLevels[row - 1];
  const RatedLevel& high = kRatedLevels[row];
  const double share =
      static_cast<double>(rating - low.ratings[board]) / (high.ratings[board] - low.ratings[board]);
  // Strength goes by the logarithm of each setting.
  const auto between = [&](double RatedLevel::* setting) {
    return low.*setting * std::pow(high.*setting / low.*setting, share);
  };
  amazons::Random random(amazons::derive_seed(seed, 1));
  const double attention = 0.5 + static_cast<double>(random.below(1024)) / 1024;
  return {static_cast<float>(between(&RatedLevel::inverse_temperature)),
          static_cast<int>(attention * between(&RatedLevel::playouts))};
}

}  // namespace otrera
