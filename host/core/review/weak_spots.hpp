// Sums up the reviews of one player's games, to show where it loses them.
#pragma once

#include <array>
#include <vector>

#include "core/review/game_review.hpp"

namespace amazons::host {

// The first three are told by how much of the board the arrows cover. In the last, the sides are
// walled apart.
enum class Phase : std::uint8_t { opening, middle, ending, filling };
inline constexpr std::array<std::string_view, 4> kPhaseNames{"opening", "middle", "ending",
                                                             "filling"};

struct PhaseTotals {
  std::size_t moves = 0;
  std::size_t mistakes = 0;  // With the blunders.
  double squares = 0;        // That its moves have given away.
  double squared = 0;        // The sum of each move's square, for the error.

  double mean() const;
  double error() const;  // Half the width of the mean's 95% interval.
};

struct BadMove {
  std::size_t game;
  std::size_t number;  // From 1.
  Position before;
  ReviewedMove move;

  double fall() const;  // In its winning chances.
};

class WeakSpots {
 public:
  // The review is done, and the player had that side.
  void add(const GameRecord& record, const GameReview& review, Side side);

  std::size_t games() const { return games_; }
  std::size_t losses() const { return losses_; }
  std::size_t forfeits() const { return forfeits_; }
  const PhaseTotals& totals(Phase phase) const {
    return phases_.at(static_cast<std::size_t>(phase));
  }

  // It gives away clearly more there than in its other phases. Filling is weak if it wastes much at
  // all.
  bool is_weak(Phase phase) const;

  // For each lost game that it had clearly won, the move after which it never was so again.
  const std::vector<BadMove>& wins_thrown_away() const { return thrown_away_; }

  // The worst first, and at most one from a game.
  std::vector<BadMove> worst_moves(std::size_t most) const;

 private:
  std::size_t games_ = 0;
  std::size_t losses_ = 0;
  std::size_t forfeits_ = 0;
  std::array<PhaseTotals, kPhaseNames.size()> phases_;
  std::vector<BadMove> thrown_away_;
  std::vector<BadMove> worst_of_games_;
};

}  // namespace amazons::host
