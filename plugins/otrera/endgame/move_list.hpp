// The moves of one position of a proof, in the order in which to try them. The first mostly wins,
// so the others are sorted only when they are asked for.
#pragma once

#include <span>

#include "endgame/small_move.hpp"

namespace otrera {

struct Candidate {
  enum class Guess : std::uint8_t { none, wins, doubtful };

  SmallMove move;
  Guess guess;
  int proof_cost;  // Of the game after it.
};

class MoveList {
 public:
  // Returns a move that wins by counting alone, and else lists all. `killer` is favoured.
  std::optional<SmallMove> fill(Bounds& bounds, const Endgame& game, SmallMove killer);

  // Of moves that lead to mirror images of one game, it keeps the least.
  void drop_mirror_images(const SmallBoard& board, const Endgame& game);

  // Puts the best few first, by the accurate estimate, and returns them. There must be a move.
  // A shortlist of one keeps a Glance's estimate, since there is nothing to compare it with.
  std::span<Candidate> shortlist(const SmallBoard& board, const Endgame& game, SmallMove killer);

  // The first of the shortlist, always with the accurate estimate.
  Candidate best(const SmallBoard& board, const Endgame& game);

  std::size_t size() const { return candidates_.size(); }
  const Candidate& at(std::size_t place);

 private:
  std::vector<Candidate> candidates_;
  std::size_t sorted_ = 0;
};

// How many moves get a slower and better estimate. The larger the proof, the more that saves.
struct ShortlistRule {
  int cost_for_one_move;
  float cost_per_doubling;

  // The cheapest must be first.
  std::span<Candidate> first_of(std::span<Candidate> candidates) const;
};

}  // namespace otrera
