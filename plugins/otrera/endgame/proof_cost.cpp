#include "endgame/proof_cost.hpp"

#include <cmath>

namespace otrera {

namespace {

// The squares that the mover reaches first by king steps, less those that the other side does.
int king_territory_lead(const SmallBoard& board, const Endgame& game) {
  int lead = 0;
  SquareSet left = game.empty;
  for (SquareSet mine = game.mover, theirs = game.other; (mine | theirs) != 0;
       left &= ~(mine | theirs)) {
    mine = board.around(mine) & left;
    theirs = board.around(theirs) & left;
    lead += popcount(mine) - popcount(theirs);
  }
  return lead;
}

}  // namespace

int accurate_proof_cost(const SmallBoard& board, const Endgame& game) {
  constexpr int kPerSquare = 43;
  constexpr int kPerDestination = 45;
  constexpr int kPerSquareBesideDestination = 52;
  constexpr int kPerMobileAmazon = 13;
  constexpr int kPerSquareOfLead = 25;
  constexpr float kPerDoublingOfMoves = 122;
  SquareSet destinations = 0;
  int moves = 0;
  for_each_in(game.mover, [&](int from) {
    const SquareSet steps = board.slides(from, game.empty);
    destinations |= steps;
    for_each_in(
        steps, [&](int to) { moves += popcount(board.slides(to, game.empty | square_bit(from))); });
  });
  return kPerSpareMove * game.spare + kPerSquare * popcount(board.flood(game.mover, game.empty)) +
         kPerDestination * popcount(destinations) +
         kPerSquareBesideDestination *
             popcount(board.around(destinations) & game.empty & ~destinations) +
         kPerMobileAmazon * popcount(game.mover & board.around(game.empty)) +
         kPerSquareOfLead * king_territory_lead(board, game) +
         static_cast<int>(kPerDoublingOfMoves * std::log2(static_cast<float>(moves + 1)));
}

}  // namespace otrera
