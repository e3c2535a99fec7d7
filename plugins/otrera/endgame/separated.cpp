#include "endgame/separated.hpp"

#include <algorithm>

namespace otrera {

std::optional<SeparatedCount> count_separated(const Position& position, Filler& filler,
                                              std::int64_t effort) {
  const Grid grid(position);
  SeparatedCount count;
  for (const Side side : {position.to_move(), opponent(position.to_move())}) {
    const auto is_beside_enemy = [&](GridIndex index) {
      return touches(grid, index, amazon_of(opponent(side)));
    };
    const std::vector<Region> regions = regions_of_side(position, grid, side);
    for (const Region& region : regions) {
      if (std::ranges::any_of(region.empties, is_beside_enemy)) return std::nullopt;
    }
    Filling& total = side == position.to_move() ? count.mover : count.other;
    for (const Region& region : regions) {
      std::vector<GridIndex> blockers;
      std::ranges::copy_if(region.amazons, std::back_inserter(blockers), is_beside_enemy);
      Filling filling = filler.fill(region, blockers, effort);
      if (!blockers.empty() && filling.at_least < std::ssize(region.empties)) {
        // The enemy may move away first, and then no blocking is needed.
        filling.at_most = filler.fill(region, {}, effort).at_most;
        count.blockers_matter |= filling.at_least < filling.at_most;
      }
      total.at_least += filling.at_least;
      total.at_most += filling.at_most;
      // Regions without blockers are filled first, because by then the enemy may have moved away
      // from the others.
      if (filling.first && (!total.first || blockers.empty())) total.first = filling.first;
    }
  }
  return count;
}

}  // namespace otrera
