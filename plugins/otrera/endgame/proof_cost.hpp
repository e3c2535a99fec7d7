// Estimates of how hard it is to prove that the mover loses. The solver first tries the moves that
// leave its opponent the lowest estimate. The weights were tuned for the time to solve parts of
// larger proofs, in which mobility counts for more than territory.
#pragma once

#include "endgame/bounds.hpp"

namespace otrera {

inline constexpr int kPerSpareMove = 116;

// What can be seen of a game from the mover's area, and the squares that touch each side's amazons.
class Glance {
  static constexpr int kPerSquare = 85;
  static constexpr int kPerStep = 85;
  static constexpr int kPerMobileAmazon = 31;
  static constexpr int kPerDeadEnd = -53;
  static constexpr int kPerOtherStep = -33;

 public:
  Glance(const SmallBoard& board, const Endgame& game, SquareSet beside_mover,
         SquareSet beside_other)
      : other_steps_(popcount(beside_other & game.empty)) {
    const SquareSet steps = beside_mover & game.empty;
    const SquareSet beside_empty = board.around(game.empty);
    // Counting only the nearer squares is quicker, but doubles the size of a large proof.
    area_ = steps | board.flood(steps, game.empty & ~steps);
    squares_ = popcount(area_);
    cost_ = kPerSpareMove * game.spare + kPerSquare * squares_ + kPerStep * popcount(steps) +
            kPerMobileAmazon * popcount(game.mover & beside_empty) +
            kPerDeadEnd * popcount(steps & ~beside_empty) + kPerOtherStep * other_steps_;
  }

  int proof_cost() const { return cost_; }

  // The same as Bounds::mover_loses, but it rules most games out from what it has counted.
  bool mover_loses(Bounds& bounds, const Endgame& game) const {
    return Bounds::most_score(popcount(game.empty) - squares_, other_steps_, false) >=
               squares_ + game.spare &&
           bounds.mover_loses(game, area_);
  }

 private:
  int other_steps_;
  SquareSet area_;  // The empty squares that the mover can reach.
  int squares_;     // Their number.
  int cost_;
};

// More accurate than a Glance's, several times as slow, and on another scale.
int accurate_proof_cost(const SmallBoard& board, const Endgame& game);

}  // namespace otrera
