// Reorders the best moves of a large proof by guesses at their leads. A narrow win takes far longer
// to prove than a clear one.
#pragma once

#include <functional>

#include "endgame/lookahead.hpp"

namespace otrera {

using Poll = std::function<void()>;

// Its guesses only order the moves, so a bad one costs time and never the truth. Either function
// may be null. Leads are the mover's, in moves.
struct Guide {
  struct GoodMove {
    Move move;
    float lead;
  };

  std::function<float(const Position&)> lead = nullptr;
  // A search of this many playouts. It must poll often, which may throw.
  std::function<std::vector<GoodMove>(const Position&, int, const Poll&)> good_moves = nullptr;
  bool looks_ahead = false;  // Like a search, this pays only in long proofs.
};

class Guesses {
 public:
  // `position` gives only the size of the board.
  Guesses(const SmallBoard& board, Position position, Guide guide, Poll poll, Lookahead lookahead)
      : board_(board),
        position_(std::move(position)),
        guide_(std::move(guide)),
        poll_(std::move(poll)),
        lookahead_(std::move(lookahead)) {}

  void reorder(const Endgame& game, std::span<Candidate> shortlist);

 private:
  struct Guessed {
    Candidate candidate;
    float lead = 0;  // After the move.

    int gain(float squares_of_doubt) const;
    int proof_cost(float squares_of_doubt) const {
      return candidate.proof_cost - gain(squares_of_doubt);
    }
    float expected_nodes() const;
  };

  void set_up(const Endgame& game);
  Guessed guess(const Endgame& game, const Candidate& candidate);
  void sort(float squares_of_doubt);
  bool refine_by_search(const Endgame& game, std::span<const Candidate> shortlist);
  void refine_by_lookahead(const Endgame& game, bool has_searched);

  const SmallBoard& board_;
  Position position_;
  Guide guide_;
  Poll poll_;
  Lookahead lookahead_;
  std::vector<Guessed> guessed_;
};

}  // namespace otrera
