// One thread of the solver's depth-first search. All threads start from the root. They go down the
// first move together, and share out the others, since those are seldom searched in vain.
#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <span>

#include "endgame/guesses.hpp"
#include "endgame/transposition_table.hpp"

namespace otrera {

// What the threads of one proof share.
struct SharedProof {
  const SmallBoard& board;
  const Position& position;  // Only for its size.
  TranspositionTable table;
  // Marks of the games that are being searched.
  std::array<std::atomic<std::uint32_t>, 1 << 12> in_hand = {};
  std::atomic<std::int64_t> nodes = 0;
  std::atomic<std::int64_t> proofs = 0;  // Those that the table should have room for.
  std::atomic<bool> is_stopping = false;
};

struct ProofStopped {};

class ProofSearch {
 public:
  // How far it has got at one depth.
  struct Step {
    SmallMove move;
    std::size_t number;  // From 1.
    std::size_t moves;
  };

  // `poll` is called often.
  ProofSearch(SharedProof& shared, Guide guide, Poll poll);

  // Nothing if the mover loses. Throws ProofStopped.
  std::optional<SmallMove> winning_first_move(const Endgame& game, std::size_t depth,
                                              std::optional<Move> preferred);

  // Valid while it polls.
  std::vector<Step> steps(std::size_t depth) const;

 private:
  struct Ply {
    // The game whose moves are listed. Their order is kept when the search is stopped and goes on.
    std::optional<Endgame> game;
    MoveList moves;
    std::optional<Step> current;
    // The last move that won at this depth, and the last that did so by counting alone. They often
    // win in sibling positions too.
    SmallMove killer;
    SmallMove counting_killer;
  };

  // A mover that is expected to lose must have all its moves tried, so their order hardly matters.
  enum class Expect : std::uint8_t { win, loss };

  void count_nodes(std::size_t nodes);
  void poll();
  TranspositionTable& table_for(const Endgame& game);
  Ply& ply_at(std::size_t depth);
  bool wins(const Endgame& whole, std::size_t depth, Expect expect);
  bool wins_by_counting(const Endgame& game, SmallMove move);
  std::optional<SmallMove> winning_move(const Endgame& game, std::size_t depth, Expect expect);
  std::optional<SmallMove> list_moves(const Endgame& game, std::size_t depth, Expect expect);
  std::optional<SmallMove> table_win(const Endgame& game, std::span<Candidate> shortlist);
  std::optional<SmallMove> search_moves(const Endgame& game, std::size_t depth, Expect expect);

  SharedProof& shared_;
  const SmallBoard& board_;
  // Small games are proven about as fast as the shared table is read, so they have one that stays
  // in the CPU's cache.
  TranspositionTable small_games_;
  Poll poll_;
  Filler filler_;
  Bounds bounds_;
  Guesses guesses_;
  std::deque<Ply> plies_;
  std::int64_t nodes_ = 0;
  std::int64_t nodes_told_ = 0;
  std::int64_t new_proofs_ = 0;
};

}  // namespace otrera
