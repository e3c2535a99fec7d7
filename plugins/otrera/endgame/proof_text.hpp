// The words of a proof, for games on a SmallBoard. Each begins with a space unless it begins a
// line.
#pragma once

#include <string>

#include "endgame/small_move.hpp"

namespace otrera {

class ProofText {
 public:
  ProofText(const SmallBoard& board, Filler& filler);

  std::string& text() { return text_; }

  void add(std::string_view word) {
    if (!text_.empty() && text_.back() != '\n') text_ += ' ';
    text_ += word;
  }
  void add(SmallMove move);
  void end_line(std::string_view word);

  // The region is dropped from the game, and its side gets this many spare moves.
  void claim(const Region& region, int moves);
  void claim(SquareSet amazons, SquareSet empty, int moves);
  void concede(GridIndex square, int moves);

  void end_line(const Plan& plan);

 private:
  struct CachedMoves {
    SquareSet amazons = 0;
    SquareSet empty = 0;
    int count = 0;
    bool blockers = false;
    std::string text = {};
  };

  std::string moves_in(const Region& region, bool blockers, int count);
  void add_moves_in(SquareSet amazons, SquareSet empty, bool blockers, int count);
  void begin_claim(GridIndex square, int moves);

  static constexpr int kCacheBits = 14;

  const SmallBoard& board_;
  Filler& filler_;
  std::vector<std::string> square_names_;
  std::vector<CachedMoves> cache_ = std::vector<CachedMoves>(std::size_t{1} << kCacheBits);
  std::string text_;
};

}  // namespace otrera
