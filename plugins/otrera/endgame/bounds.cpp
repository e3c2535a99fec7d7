#include "endgame/bounds.hpp"

#include <algorithm>

namespace otrera {

namespace {

constexpr std::int64_t kEffortPerRoom = 4000;
constexpr int kSquaresPerMove = 2;  // A move can block this many: with the amazon, and the arrow.

}  // namespace

bool Bounds::mover_wins(const Endgame& game) {
  const Set their_area = board_.flood(game.other, game.empty);
  return holds_out(game.mover, game.empty, their_area, size_of(their_area) - game.spare + 1, true);
}

bool Bounds::mover_loses(const Endgame& game, Set area) {
  return holds_out(game.other, game.empty, area, size_of(area) + game.spare, false);
}

// A side that always shoots back as it leaves a square opens nothing to the enemy, who then has at
// most a move for each square that it can reach now. So a move into the side's own squares counts
// once, and one into the enemy's twice.
bool Bounds::holds_out(Set amazons, Set empty, Set enemy_area, int needed, bool first) {
  if (needed <= 0) return true;
  const Set steps = board_.around(amazons) & enemy_area;
  // A quick bound on what sure_moves_if_first and sure_moves_if_second can come to.
  const int most_taken = std::min(first ? 3 : 2, (size_of(steps) + (first ? 2 : 0)) / 3);
  if (size_of(empty & ~enemy_area) + 2 * most_taken < needed) return false;
  const Set area = board_.flood(amazons, empty);
  const Set shared = area & enemy_area;
  const Set own = area & ~shared;
  if (size_of(own) + 2 * most_taken < needed) return false;
  const auto is_enough_with = [&](Set keepers) {
    const Set free = amazons & ~keepers;
    const int taken =
        first ? sure_moves_if_first(free, shared) : sure_moves_if_second(free, shared);
    return size_of(own) + 2 * taken >= needed &&
           (keepers == 0 ? 0 : count_room(keepers, own, true).sure) + 2 * taken >= needed;
  };
  const Set keepers = amazons & board_.around(own);
  if (is_enough_with(keepers)) return true;
  // A keeper may do more good in the fight.
  for (Set left = keepers & board_.around(shared); left != 0; left &= left - 1) {
    if (is_enough_with(keepers & ~only(std::countr_zero(left)))) return true;
  }
  return false;
}

// One amazon steps now, where the others lose least by it. They then move second.
int Bounds::sure_moves_if_first(Set amazons, Set empty) const {
  int best = 0;
  for_each_in(amazons & board_.around(empty), [&](int first) {
    const Set rest = amazons & ~only(first);
    const Set steps = board_.around(only(first)) & empty;
    const Set unwanted = steps & ~board_.around(rest);
    const Set taken = unwanted != 0 ? 0 : only(std::countr_zero(steps));
    best = std::max(best, 1 + sure_moves_if_second(rest, empty & ~taken));
  });
  return best;
}

// A step is sure if there are more to choose from than the enemy can block before it.
int Bounds::sure_moves_if_second(Set amazons, Set empty) const {
  const int steps = size_of(board_.around(amazons) & empty);
  if (steps <= kSquaresPerMove) return 0;
  // Before a second step, the enemy has moved twice, and the first step has taken a square.
  constexpr int kLostBeforeSecond = 2 * kSquaresPerMove + 1;
  if (steps <= kLostBeforeSecond) return 1;
  int sure = 1;
  for_each_in(amazons, [&](int first) {
    if (size_of(board_.around(only(first)) & empty) > kSquaresPerMove &&
        size_of(board_.around(amazons & ~only(first)) & empty) > kLostBeforeSecond) {
      sure = 2;
    }
  });
  return sure;
}

Endgame Bounds::simplified(Endgame game) {
  const Set squares = game.mover | game.other | game.empty;
  Set kept = 0;
  for (Set amazons = game.mover | game.other; amazons != 0;) {
    const Set first = only(std::countr_zero(amazons));
    const Set region = first | board_.flood(first, squares);
    amazons &= ~region;
    if ((region & game.empty) == 0) continue;
    if ((region & game.mover) == 0 || (region & game.other) == 0) {
      const Room& room = count_room(region & ~game.empty, region & game.empty, false);
      if (room.sure == room.most) {
        game.spare += (region & game.mover) != 0 ? room.sure : -room.sure;
        continue;
      }
    }
    kept |= region;
  }
  return {game.mover & kept, game.other & kept, game.empty & kept, game.spare};
}

const Bounds::Room& Bounds::count_room(Set amazons, Set empty, bool doors) {
  static constexpr Room kNone;
  if (empty == 0) return kNone;
  Room& room =
      rooms_[(amazons * 0x9e3779b97f4a7c15 + empty) * 0xbf58476d1ce4e5b9 >> (64 - kRoomBits)];
  if (room.amazons != amazons || room.empty != empty || room.doors != doors) {
    const Region region{board_.spots(empty), board_.spots(amazons)};
    const Filling filling =
        filler_.fill(region, doors ? region.amazons : std::vector<Spot>(), kEffortPerRoom);
    room = {amazons, empty, doors, static_cast<std::int16_t>(filling.sure),
            static_cast<std::int16_t>(filling.most)};
  }
  return room;
}

}  // namespace otrera
