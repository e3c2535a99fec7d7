#include "endgame/proof_text.hpp"

#include <amazons/notation.hpp>
#include <amazons/random.hpp>

namespace otrera {

ProofText::ProofText(const SmallBoard& board, Filler& filler) : board_(board), filler_(filler) {
  for (const GridIndex index : board.squares())
    square_names_.push_back(to_string(square_of(index)));
}

void ProofText::add(SmallMove move) {
  if (move.is_spare()) return add("pass");
  add(square_names_[move.from]);
  (text_ += '-') += square_names_[move.to];
  (text_ += '/') += square_names_[move.arrow];
}

void ProofText::end_line(std::string_view word) {
  add(word);
  text_ += '\n';
}

void ProofText::begin_claim(GridIndex square, int moves) {
  add("claim");
  add(to_string(square_of(square)));
  add(std::to_string(moves));
}

void ProofText::claim(const Region& region, int moves) {
  begin_claim(region.amazons.front(), moves);
  text_ += moves_in(region, false, moves);
}

void ProofText::claim(SquareSet amazons, SquareSet empty, int moves) {
  begin_claim(board_.grid_index(std::countr_zero(amazons)), moves);
  add_moves_in(amazons, empty, false, moves);
}

void ProofText::concede(GridIndex square, int moves) {
  add("concede");
  add(to_string(square_of(square)));
  add(std::to_string(moves));
}

void ProofText::end_line(const Plan& plan) {
  add("count");
  add_moves_in(plan.defenders, plan.own, true, plan.moves);
  for (const SquareSet group : plan.steps) {
    if (group != 0) add("step");
    for_each_in(group, [&](int square) { add(square_names_[square]); });
  }
  text_ += '\n';
}

std::string ProofText::moves_in(const Region& region, bool blockers, int count) {
  std::string text;
  for (const Move move :
       filler_.sequence(region, blockers ? region.amazons : std::vector<GridIndex>(), count))
    text += ' ' + to_string(move);
  return text;
}

void ProofText::add_moves_in(SquareSet amazons, SquareSet empty, bool blockers, int count) {
  if (count == 0) return;
  CachedMoves& cached = cache_[amazons::derive_seed(amazons + count, empty) >> (64 - kCacheBits)];
  if (cached.amazons != amazons || cached.empty != empty || cached.count != count ||
      cached.blockers != blockers) {
    const Region region{board_.grid_indices(empty), board_.grid_indices(amazons)};
    cached = {amazons, empty, count, blockers, moves_in(region, blockers, count)};
  }
  text_ += cached.text;
}

}  // namespace otrera
