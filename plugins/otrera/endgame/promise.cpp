#include "endgame/promise.hpp"

#include <cmath>

namespace otrera {

namespace {

constexpr int kPerSpareMove = 100;

// The squares that the mover would walk to first, less those of the other side.
int walking_lead(const SmallBoard& board, const Endgame& game) {
  int lead = 0;
  Set left = game.empty;
  for (Set mine = game.mover, theirs = game.other; (mine | theirs) != 0; left &= ~(mine | theirs)) {
    mine = board.around(mine) & left;
    theirs = board.around(theirs) & left;
    lead += size_of(mine) - size_of(theirs);
  }
  return lead;
}

}  // namespace

int rough_promise(const SmallBoard& board, const Endgame& game, Set area) {
  constexpr int kPerSquare = 70;
  constexpr int kPerNeighbour = 69;
  constexpr int kPerMobileAmazon = 34;
  constexpr int kPerLoneSquare = -31;
  constexpr int kPerEnemyNeighbour = -21;
  const Set beside_empty = board.around(game.empty);
  return kPerSpareMove * game.spare + kPerSquare * size_of(area) +
         kPerNeighbour * size_of(board.around(game.mover) & game.empty) +
         kPerMobileAmazon * size_of(game.mover & beside_empty) +
         kPerLoneSquare * size_of(area & ~beside_empty) +
         kPerEnemyNeighbour * size_of(board.around(game.other) & game.empty);
}

int fine_promise(const SmallBoard& board, const Endgame& game, Set area) {
  constexpr int kPerSquare = 37;
  constexpr int kPerLanding = 37;
  constexpr int kPerSquareBesideLanding = 58;
  constexpr int kPerMobileAmazon = 30;
  constexpr int kPerSquareOfLead = 18;
  constexpr float kPerDoublingOfMoves = 115;
  Set landings = 0;
  int moves = 0;
  for_each_in(game.mover, [&](int from) {
    const Set steps = board.slides(from, game.empty);
    landings |= steps;
    for_each_in(steps,
                [&](int to) { moves += size_of(board.slides(to, game.empty | only(from))); });
  });
  return kPerSpareMove * game.spare + kPerSquare * size_of(area) + kPerLanding * size_of(landings) +
         kPerSquareBesideLanding * size_of(board.around(landings) & game.empty & ~landings) +
         kPerMobileAmazon * size_of(game.mover & board.around(game.empty)) +
         kPerSquareOfLead * walking_lead(board, game) +
         static_cast<int>(kPerDoublingOfMoves * std::log2(static_cast<float>(moves + 1)));
}

}  // namespace otrera
