#include "endgame/separated.hpp"

#include <algorithm>

namespace otrera {

namespace {

std::vector<GridIndex> beside_enemy(const std::vector<GridIndex>& squares, const Grid& grid,
                                    Side side) {
  std::vector<GridIndex> found;
  std::ranges::copy_if(squares, std::back_inserter(found), [&](GridIndex index) {
    return touches(grid, index, amazon_of(opponent(side)));
  });
  return found;
}

bool is_contested(const Region& region, const Grid& grid, Side side) {
  return std::ranges::any_of(region.empties, [&](GridIndex index) {
    return touches(grid, index, amazon_of(opponent(side)));
  });
}

OwnRegion count_own_region(const Region& region, const Grid& grid, Side side, Filler& filler,
                           std::int64_t effort) {
  const std::vector<GridIndex> blockers = beside_enemy(region.amazons, grid, side);
  Filling filling = filler.fill(region, blockers, effort);
  // The enemy may move away first, and then no blocking is needed.
  if (!blockers.empty() && filling.at_least < std::ssize(region.empties))
    filling.at_most = filler.fill(region, {}, effort).at_most;
  return {side, square_of(region.amazons.front()), !blockers.empty(), filling};
}

}  // namespace

std::vector<OwnRegion> count_own_regions(const Position& position, Filler& filler,
                                         std::int64_t effort) {
  const Grid grid(position);
  std::vector<OwnRegion> counted;
  for (const Side side : {Side::white, Side::black}) {
    for (const Region& region : regions_of_side(position, grid, side)) {
      if (!region.empties.empty() && !is_contested(region, grid, side))
        counted.push_back(count_own_region(region, grid, side, filler, effort));
    }
  }
  return counted;
}

std::vector<Move> fill_own_regions(const Position& position, Side side, Filler& filler,
                                   std::int64_t effort) {
  const Grid grid(position);
  std::vector<Move> moves;
  for (const Region& region : regions_of_side(position, grid, side)) {
    if (is_contested(region, grid, side)) continue;
    const std::vector<GridIndex> blockers = beside_enemy(region.amazons, grid, side);
    std::ranges::copy(
        filler.sequence(region, blockers, filler.fill(region, blockers, effort).at_least),
        std::back_inserter(moves));
  }
  return moves;
}

std::optional<SeparatedCount> count_separated(const Position& position, Filler& filler,
                                              std::int64_t effort) {
  const Grid grid(position);
  SeparatedCount count;
  for (const Side side : {position.to_move(), opponent(position.to_move())}) {
    const std::vector<Region> regions = regions_of_side(position, grid, side);
    for (const Region& region : regions) {
      if (is_contested(region, grid, side)) return std::nullopt;
    }
    Filling& total = side == position.to_move() ? count.mover : count.other;
    for (const Region& region : regions) {
      const OwnRegion own = count_own_region(region, grid, side, filler, effort);
      const Filling& filling = own.filling;
      count.blockers_matter |= own.has_blockers && filling.at_least < filling.at_most;
      total.at_least += filling.at_least;
      total.at_most += filling.at_most;
      // Regions without blockers are filled first, because by then the enemy may have moved away
      // from the others.
      if (filling.first && (!total.first || !own.has_blockers)) total.first = filling.first;
    }
  }
  return count;
}

}  // namespace otrera
