#include "endgame/grid.hpp"

#include <algorithm>

namespace otrera {

namespace {

// Each square that is taken into a region becomes a wall in `grid`.
void take_regions(const Position& position, Side side, Grid& grid, std::vector<Region>& regions) {
  std::vector<Spot> waiting;
  position.for_each_amazon(side, [&](Square amazon) {
    if (grid[spot_of(amazon)] == Cell::arrow) return;
    Region& region = regions.emplace_back();
    const auto take = [&](Spot spot) {
      if (grid[spot] == Cell::arrow) return;
      (grid[spot] == Cell::empty ? region.empties : region.amazons).push_back(spot);
      grid[spot] = Cell::arrow;
      waiting.push_back(spot);
    };
    for (take(spot_of(amazon)); !waiting.empty();) {
      const Spot spot = waiting.back();
      waiting.pop_back();
      for (const int direction : kDirections) take(spot + direction);
    }
  });
}

}  // namespace

Grid::Grid(const Position& position) {
  fill(Cell::arrow);
  for (int y = 0; y < position.height(); ++y) {
    for (int x = 0; x < position.width(); ++x) (*this)[spot_of({x, y})] = position.at({x, y});
  }
}

std::vector<Region> rooms_of(const Position& position, const Grid& grid, Side side) {
  Grid left = grid;
  position.for_each_amazon(opponent(side), [&](Square at) { left[spot_of(at)] = Cell::arrow; });
  std::vector<Region> rooms;
  take_regions(position, side, left, rooms);
  return rooms;
}

std::vector<Region> regions_of(const Position& position, const Grid& grid) {
  Grid left = grid;
  std::vector<Region> regions;
  for (const Side side : {Side::white, Side::black}) take_regions(position, side, left, regions);
  return regions;
}

bool touches(const Grid& grid, Spot spot, Cell cell) {
  return std::ranges::any_of(kDirections,
                             [&](int direction) { return grid[spot + direction] == cell; });
}

}  // namespace otrera
