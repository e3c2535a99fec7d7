#include <amazons/territory.hpp>

#include "support/checks.hpp"
#include "support/samples.hpp"

namespace amazons::test {
namespace {

constexpr int kOutOfReach = 9999;

// A breadth-first search, by y * width + x.
std::vector<int> naive_distances(const Position& position, Side side, Territory::Metric metric) {
  std::vector<int> distances(std::size_t{1} * position.width() * position.height(), kOutOfReach);
  const auto distance = [&](Square at) -> int& {
    return distances[at.y * position.width() + at.x];
  };
  std::vector<Square> queue;
  position.for_each_amazon(side, [&](Square at) {
    distance(at) = 0;
    queue.push_back(at);
  });
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const Square from = queue[next];
    position.for_each_step(from, [&](Square to) {
      const bool near = std::abs(to.x - from.x) <= 1 && std::abs(to.y - from.y) <= 1;
      if (distance(to) != kOutOfReach || (metric == Territory::Metric::king && !near)) return;
      distance(to) = distance(from) + 1;
      queue.push_back(to);
    });
  }
  return distances;
}

TEST_CASE("a square belongs to the side that reaches it first") {
  const Position corridor = parse_fen("1Q3q*1 w");
  CHECK(Territory(corridor).squares(Side::white) == 1);
  CHECK(Territory(corridor).squares(Side::black) == 0);
  CHECK(Territory(corridor).lead(Side::black) == -1);
  CHECK(Territory(corridor, Territory::Metric::king).squares(Side::white) == 2);
  CHECK(Territory(corridor, Territory::Metric::king).squares(Side::black) == 1);
  CHECK(Territory(standard_start()).lead(Side::white) == 0);
}

TEST_CASE("territory agrees with a plain search on any rectangle") {
  Random random(8);
  std::vector positions{parse_fen("Q51 w"), parse_fen("51q/Q51 w"),
                        sample_position(random, 52, 52)};
  for (int i = 0; i < 150; ++i) positions.push_back(sample_position(random, i < 130 ? 12 : 52));
  for (const Position& position : positions) {
    for (const auto metric : {Territory::Metric::queen, Territory::Metric::king}) {
      const Territory territory(position, metric);
      const auto white = naive_distances(position, Side::white, metric);
      const auto black = naive_distances(position, Side::black, metric);
      int lead = 0;
      int wrong_squares = 0;
      for (int i = 0; i < std::ssize(white); ++i) {
        const Square at(i % position.width(), i / position.width());
        std::optional<Side> owner;
        if (position.at(at) == Cell::empty && white[i] != black[i]) {
          owner = white[i] < black[i] ? Side::white : Side::black;
          lead += white[i] < black[i] ? 1 : -1;
        }
        if (territory.owner(at) != owner) ++wrong_squares;
      }
      INFO(to_fen(position));
      REQUIRE(wrong_squares == 0);
      REQUIRE(territory.lead(Side::white) == lead);
    }
  }
}

}  // namespace
}  // namespace amazons::test
