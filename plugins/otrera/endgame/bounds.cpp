#include "endgame/bounds.hpp"

#include <algorithm>

namespace otrera {

namespace {

// A move blocks one square with its amazon and one with its arrow.
constexpr int kSquaresPerMove = 2;
// Before a second step, the enemy has moved twice, and the first step has taken a square.
constexpr int kLostBeforeSecond = 2 * kSquaresPerMove + 1;

}  // namespace

bool Bounds::mover_wins(const Endgame& game) {
  const SquareSet their_area = board_.flood(game.other, game.empty);
  const int needed = popcount(their_area) - game.spare + 1;
  return defenders_to_outlast(game.mover, game.empty, their_area, needed, true).has_value();
}

bool Bounds::mover_loses(const Endgame& game, SquareSet area) {
  const int needed = popcount(area) + game.spare;
  return defenders_to_outlast(game.other, game.empty, area, needed, false).has_value();
}

std::optional<Plan> Bounds::plan_against(const Endgame& game) {
  const SquareSet area = board_.flood(game.mover, game.empty);
  const int needed = popcount(area) + game.spare;
  const auto defenders = defenders_to_outlast(game.other, game.empty, area, needed, false);
  if (!defenders) return std::nullopt;
  const SquareSet free = game.other & ~*defenders & board_.around(area);
  const int taken = std::min(safe_moves_if_second(free, area), (std::max(needed, 0) + 1) / 2);
  const SquareSet first = taken == 2 ? first_of_two_steps(free, area) : taken == 1 ? free : 0;
  return Plan{*defenders,
              board_.flood(game.other, game.empty) & ~area,
              std::max(needed - 2 * taken, 0),
              {first, taken == 2 ? free & ~first : 0}};
}

// Nothing unless these amazons are certain to score `needed`, moving first or second. A side that
// always shoots back at the square it left opens nothing to the enemy, who then has at most one
// move for each square that it can reach now. So a move into the side's own squares scores one, and
// a move into the enemy's area scores two, since it also takes a move from the enemy. A defender
// need shoot back only once, since she then stands where no enemy can come.
std::optional<SquareSet> Bounds::defenders_to_outlast(SquareSet amazons, SquareSet empty,
                                                      SquareSet enemy_area, int needed,
                                                      bool first) {
  if (needed <= 0) return 0;
  const int steps = popcount(board_.around(amazons) & enemy_area);
  if (most_score(popcount(empty & ~enemy_area), steps, first) < needed) return std::nullopt;
  const SquareSet area = board_.flood(amazons, empty);
  const SquareSet shared = area & enemy_area;
  const SquareSet own = area & ~shared;
  if (most_score(popcount(own), steps, first) < needed) return std::nullopt;
  const auto is_enough_with = [&](SquareSet defenders) {
    const SquareSet free = amazons & ~defenders;
    const int taken =
        first ? safe_moves_if_first(free, shared) : safe_moves_if_second(free, shared);
    return popcount(own) + 2 * taken >= needed &&
           (defenders == 0 ? 0 : count_region(defenders, own, true).at_least) + 2 * taken >= needed;
  };
  const SquareSet defenders = amazons & board_.around(own);
  if (is_enough_with(defenders)) return defenders;
  // The defenders fill the side's own squares. One of them may score more in the shared squares.
  for (SquareSet left = defenders & board_.around(shared); left != 0; left &= left - 1) {
    const SquareSet fewer = defenders & ~square_bit(std::countr_zero(left));
    if (is_enough_with(fewer)) return fewer;
  }
  return std::nullopt;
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
  return steps > kLostBeforeSecond && first_of_two_steps(amazons, empty) != 0 ? 2 : 1;
}

// An amazon that has a safe step, and leaves the others one. Empty if there is none.
SquareSet Bounds::first_of_two_steps(SquareSet amazons, SquareSet empty) const {
  for (SquareSet left = amazons; left != 0; left &= left - 1) {
    const SquareSet first = square_bit(std::countr_zero(left));
    if (popcount(board_.around(first) & empty) > kSquaresPerMove &&
        popcount(board_.around(amazons & ~first) & empty) > kLostBeforeSecond) {
      return first;
    }
  }
  return 0;
}

const Bounds::CachedCount& Bounds::count_region(SquareSet amazons, SquareSet empty, bool blockers) {
  static constexpr CachedCount kNone;
  if (empty == 0) return kNone;
  CachedCount& count =
      cache_[(amazons * 0x9e3779b97f4a7c15 + empty) * 0xbf58476d1ce4e5b9 >> (64 - kCacheBits)];
  if (count.amazons != amazons || count.empty != empty || count.blockers != blockers) {
    const Region region{board_.grid_indices(empty), board_.grid_indices(amazons)};
    const Filling filling =
        filler_.fill(region, blockers ? region.amazons : std::vector<GridIndex>(), effort_);
    count = {amazons, empty, blockers, static_cast<std::int16_t>(filling.at_least),
             static_cast<std::int16_t>(filling.at_most)};
  }
  return count;
}

}  // namespace otrera
