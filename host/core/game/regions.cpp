#include "core/game/regions.hpp"

#include <amazons/territory.hpp>

namespace amazons::host {

namespace {

// With no rival, a side's territory is all that it can reach.
int squares_in_reach(const Position& position, Side side) {
  Position alone = position;
  position.for_each_amazon(opponent(side), [&](Square rival) { alone.set(rival, Cell::arrow); });
  return Territory(alone).squares(side);
}

}  // namespace

// A square that both can reach is missing from at least one side's territory.
bool walled_apart(const Position& position) {
  const Territory territory(position);
  return territory.squares(Side::white) == squares_in_reach(position, Side::white) &&
         territory.squares(Side::black) == squares_in_reach(position, Side::black);
}

}  // namespace amazons::host
