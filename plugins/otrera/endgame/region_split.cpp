#include "endgame/region_split.hpp"

#include <algorithm>

namespace otrera {

RegionSplit::RegionSplit(const Position& position, Filler& filler) {
  const Grid grid(position);
  const auto is_movers = [&](GridIndex at) { return grid[at] == amazon_of(position.to_move()); };
  for (const Region& region : all_regions(position, grid)) {
    if (region.empties.empty()) continue;
    const bool has_mover = std::ranges::any_of(region.amazons, is_movers);
    if (has_mover && !std::ranges::all_of(region.amazons, is_movers)) {
      active_squares.insert(active_squares.end(), region.empties.begin(), region.empties.end());
      active_squares.insert(active_squares.end(), region.amazons.begin(), region.amazons.end());
      continue;
    }
    const Filling filling = filler.fill(region, {}, kEffort);
    counted.push_back({region, has_mover, filling});
    min_spare += has_mover ? filling.at_least : -filling.at_most;
    max_spare += has_mover ? filling.at_most : -filling.at_least;
    if (has_mover) spare_move = filling.first;
  }
}

}  // namespace otrera
