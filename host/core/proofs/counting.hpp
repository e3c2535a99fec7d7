// The three ways in which a proof may count moves instead of playing them. docs/proofs.md says why
// each is sound.
#pragma once

#include <amazons/position.hpp>
#include <string>
#include <unordered_set>

#include "core/proofs/proof_line.hpp"

namespace amazons::host {

struct ProofState {
  Position position;
  int spare = 0;  // The winner may pass this often, or the loser if it is negative.
};

// Throws Flaw if the move is illegal.
void play_checked(Position& position, Move move);

// Each function takes the words that follow its name, and throws Flaw if they are wrong.
class Counting {
 public:
  Counting(const Position& start, Side winner) : winner_(winner), rest_(start), replay_(start) {}

  // These two take a region off the board, and give one side spare moves for it.
  void claim(ProofState& state, ProofLine& line);
  void concede(ProofState& state, ProofLine& line);

  // Shows that the loser, who is to move, runs out of moves first.
  void count(const ProofState& state, ProofLine& line);

 private:
  std::vector<Square> find_region(const Position& position, Square square);
  bool loser_has_more(std::size_t moves, const Position& position,
                      const std::vector<Square>& amazons);
  bool loser_can_make(std::size_t moves, const Position& position, std::vector<Square> amazons);
  void play_for_winner(Move move);

  Side winner_;
  // These are members only so that their memory is used again.
  Position rest_;
  Position replay_;
  std::vector<Square> found_;
  // Whole regions, each with a number of moves that cannot be made in it.
  std::unordered_set<std::string> too_many_;
  std::size_t squares_searched_ = 0;  // Since that was last emptied.
};

}  // namespace amazons::host
