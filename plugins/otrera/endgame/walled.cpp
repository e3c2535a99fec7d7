#include "endgame/walled.hpp"

#include <algorithm>

namespace otrera {

std::optional<WalledCount> count_walled(const Position& position, Filler& filler,
                                        std::int64_t effort) {
  const Grid grid(position);
  WalledCount count;
  for (const Side side : {position.to_move(), opponent(position.to_move())}) {
    const auto is_beside_enemy = [&](Spot spot) {
      return touches(grid, spot, amazon_of(opponent(side)));
    };
    const std::vector<Region> rooms = rooms_of(position, grid, side);
    for (const Region& room : rooms) {
      if (std::ranges::any_of(room.empties, is_beside_enemy)) return std::nullopt;
    }
    Filling& total = side == position.to_move() ? count.mover : count.other;
    for (const Region& room : rooms) {
      std::vector<Spot> doors;
      std::ranges::copy_if(room.amazons, std::back_inserter(doors), is_beside_enemy);
      Filling filling = filler.fill(room, doors, effort);
      if (!doors.empty() && filling.sure < std::ssize(room.empties)) {
        filling.most = filler.fill(room, {}, effort).most;  // The enemy may leave first.
        count.doors_matter |= filling.sure < filling.most;
      }
      total.sure += filling.sure;
      total.most += filling.most;
      // A room without doors is filled first: by then the enemy may have left the others.
      if (filling.first && (!total.first || doors.empty())) total.first = filling.first;
    }
  }
  return count;
}

}  // namespace otrera
