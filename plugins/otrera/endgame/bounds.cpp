#include "endgame/bounds.hpp"

#include <algorithm>

namespace otrera {

namespace {

constexpr std::int64_t kEffortPerRegion = 500;
// A move blocks one square with its amazon and one with its arrow.
constexpr int kSquaresPerMove = 2;

}  // namespace

bool Bounds::mover_wins(const Endgame& game) {
  const SquareSet their_area = board_.flood(game.other, game.empty);
  return outlasts(game.mover, game.empty, their_area, popcount(their_area) - game.spare + 1, true);
}

bool Bounds::mover_loses(const Endgame& game, SquareSet area) {
  return outlasts(game.other, game.empty, area, popcount(area) + game.spare, false);
}

// Whether these amazons are certain to score `needed`, moving first or second. A side that always
// shoots back at the square it left opens nothing to the enemy, who then has at most one move for
// each square that it can reach now. So a move into the side's own squares scores one, and a move
// into the enemy's area scores two, since it also takes a move from the enemy. A defender need
// shoot back only once, since she then stands where no enemy can come.
bool Bounds::outlasts(SquareSet amazons, SquareSet empty, SquareSet enemy_area, int needed,
                      bool first) {
  if (needed <= 0) return true;
  const int steps = popcount(board_.around(amazons) & enemy_area);
  if (most_score(popcount(empty & ~enemy_area), steps, first) < needed) return false;
  const SquareSet area = board_.flood(amazons, empty);
  const SquareSet shared = area & enemy_area;
  const SquareSet own = area & ~shared;
  if (most_score(popcount(own), steps, first) < needed) return false;
  const auto is_enough_with = [&](SquareSet defenders) {
    const SquareSet free = amazons & ~defenders;
    const int taken =
        first ? safe_moves_if_first(free, shared) : safe_moves_if_second(free, shared);
    return popcount(own) + 2 * taken >= needed &&
           (defenders == 0 ? 0 : count_region(defenders, own, true).at_least) + 2 * taken >= needed;
  };
  const SquareSet defenders = amazons & board_.around(own);
  if (is_enough_with(defenders)) return true;
  // The defenders fill the side's own squares. One of them may score more in the shared squares.
  for (SquareSet left = defenders & board_.around(shared); left != 0; left &= left - 1) {
    if (is_enough_with(defenders & ~square_bit(std::countr_zero(left)))) return true;
  }
  return false;
}

// One amazon steps at once, if possible to a square that the others cannot use. The others then
// count as moving second.
int Bounds::safe_moves_if_first(SquareSet amazons, SquareSet empty) const {
  int best = 0;
  for_each_in(amazons & board_.around(empty), [&](int first) {
    const SquareSet rest = amazons & ~square_bit(first);
    const SquareSet steps = board_.around(square_bit(first)) & empty;
    const SquareSet unwanted = steps & ~board_.around(rest);
    const SquareSet taken = unwanted != 0 ? 0 : square_bit(std::countr_zero(steps));
    best = std::max(best, 1 + safe_moves_if_second(rest, empty & ~taken));
  });
  return best;
}

// A step is safe if there are more squares to step to than the enemy can block beforehand.
int Bounds::safe_moves_if_second(SquareSet amazons, SquareSet empty) const {
  const int steps = popcount(board_.around(amazons) & empty);
  if (steps <= kSquaresPerMove) return 0;
  // Before a second step, the enemy has moved twice, and the first step has taken a square.
  constexpr int kLostBeforeSecond = 2 * kSquaresPerMove + 1;
  if (steps <= kLostBeforeSecond) return 1;
  int safe = 1;
  for_each_in(amazons, [&](int first) {
    if (popcount(board_.around(square_bit(first)) & empty) > kSquaresPerMove &&
        popcount(board_.around(amazons & ~square_bit(first)) & empty) > kLostBeforeSecond) {
      safe = 2;
    }
  });
  return safe;
}

Endgame Bounds::simplified(Endgame game) {
  const SquareSet squares = game.mover | game.other | game.empty;
  SquareSet kept = 0;
  for (SquareSet amazons = game.mover | game.other; amazons != 0;) {
    const SquareSet first = square_bit(std::countr_zero(amazons));
    const SquareSet region = first | board_.flood(first, squares);
    amazons &= ~region;
    if ((region & game.empty) == 0) continue;
    if ((region & game.mover) == 0 || (region & game.other) == 0) {
      const CachedCount& count = count_region(region & ~game.empty, region & game.empty, false);
      if (count.at_least == count.at_most) {
        game.spare += (region & game.mover) != 0 ? count.at_least : -count.at_least;
        continue;
      }
    }
    kept |= region;
  }
  return {game.mover & kept, game.other & kept, game.empty & kept, game.spare};
}

const Bounds::CachedCount& Bounds::count_region(SquareSet amazons, SquareSet empty, bool blockers) {
  static constexpr CachedCount kNone;
  if (empty == 0) return kNone;
  CachedCount& count =
      cache_[(amazons * 0x9e3779b97f4a7c15 + empty) * 0xbf58476d1ce4e5b9 >> (64 - kCacheBits)];
  if (count.amazons != amazons || count.empty != empty || count.blockers != blockers) {
    const Region region{board_.grid_indices(empty), board_.grid_indices(amazons)};
    const Filling filling = filler_.fill(
        region, blockers ? region.amazons : std::vector<GridIndex>(), kEffortPerRegion);
    count = {amazons, empty, blockers, static_cast<std::int16_t>(filling.at_least),
             static_cast<std::int16_t>(filling.at_most)};
  }
  return count;
}

}  // namespace otrera
