#include "endgame/grid.hpp"

#include <algorithm>

namespace otrera {

namespace {

// Each square that is taken into a region becomes a wall in `grid`.
void take_regions(const Position& position, Side side, Grid& grid, std::vector<Region>& regions) {
  std::vector<GridIndex> waiting;
  position.for_each_amazon(side, [&](Square amazon) {
    if (grid[index_of(amazon)] == Cell::arrow) return;
    Region& region = regions.emplace_back();
    const auto take = [&](GridIndex index) {
      if (grid[index] == Cell::arrow) return;
      (grid[index] == Cell::empty ? region.empties : region.amazons).push_back(index);
      grid[index] = Cell::arrow;
      waiting.push_back(index);
    };
    for (take(index_of(amazon)); !waiting.empty();) {
      const GridIndex index = waiting.back();
      waiting.pop_back();
      for (const int direction : kDirections) take(index + direction);
    }
  });
}

}  // namespace

Grid::Grid(const Position& position) {
  fill(Cell::arrow);
  for (int y = 0; y < position.height(); ++y) {
    for (int x = 0; x < position.width(); ++x) (*this)[index_of({x, y})] = position.at({x, y});
  }
}

std::vector<Region> regions_of_side(const Position& position, const Grid& grid, Side side) {
  Grid left = grid;
  position.for_each_amazon(opponent(side), [&](Square at) { left[index_of(at)] = Cell::arrow; });
  std::vector<Region> regions;
  take_regions(position, side, left, regions);
  return regions;
}

std::vector<Region> all_regions(const Position& position, const Grid& grid) {
  Grid left = grid;
  std::vector<Region> regions;
  for (const Side side : {Side::white, Side::black}) take_regions(position, side, left, regions);
  return regions;
}

bool touches(const Grid& grid, GridIndex index, Cell cell) {
  return std::ranges::any_of(kDirections,
                             [&](int direction) { return grid[index + direction] == cell; });
}

}  // namespace otrera
