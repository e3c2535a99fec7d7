#include "endgame/move_list.hpp"

#include <algorithm>
#include <cmath>

#include "endgame/proof_cost.hpp"

namespace otrera {

namespace {

// Refuting sibling moves with the same killer move leads to positions that are already proven.
int bonus_of(SmallMove move, SmallMove killer) { return move == killer ? 28 : 0; }

constexpr int kCostForOneAccurate = 285;
constexpr float kCostPerDoublingOfAccurate = 164;

}  // namespace

std::span<Candidate> ShortlistRule::first_of(std::span<Candidate> candidates) const {
  const auto excess = static_cast<float>(candidates.front().proof_cost - cost_for_one_move);
  if (excess < cost_per_doubling) return candidates.first(1);
  return candidates.first(static_cast<std::size_t>(
      std::min(std::exp2(excess / cost_per_doubling), static_cast<float>(candidates.size()))));
}

std::optional<SmallMove> MoveList::fill(Bounds& bounds, const Endgame& game, SmallMove killer) {
  const SmallBoard& board = bounds.board();
  const SquareSet beside_enemy = board.around(game.other);
  candidates_.clear();
  sorted_ = 0;
  SquareSet amazons = 0;
  SquareSet beside_amazons = 0;
  return find_move(board, game, [&](SmallMove move) {
    const Endgame next = after(game, move);
    // All the arrows of one step share this.
    if (next.other != amazons) beside_amazons = board.around(amazons = next.other);
    const Glance glance(board, next, beside_enemy, beside_amazons);
    candidates_.push_back(
        {move, Candidate::Guess::none, glance.proof_cost() - bonus_of(move, killer)});
    return glance.mover_loses(bounds, next);
  });
}

void MoveList::drop_mirror_images(const SmallBoard& board, const Endgame& game) {
  std::erase_if(candidates_, [&](const Candidate& candidate) {
    return least_image(board, game, candidate.move) != candidate.move;
  });
}

std::span<Candidate> MoveList::shortlist(const SmallBoard& board, const Endgame& game,
                                         SmallMove killer) {
  const std::span all(candidates_);
  std::swap(all.front(), *std::ranges::min_element(all, {}, &Candidate::proof_cost));
  const std::span best =
      ShortlistRule{kCostForOneAccurate, kCostPerDoublingOfAccurate}.first_of(all);
  sorted_ = best.size();
  if (best.size() == 1) return best;
  std::ranges::nth_element(all.subspan(1), best.end() - 1, {}, &Candidate::proof_cost);
  for (auto& [move, guess, proof_cost] : best)
    proof_cost = accurate_proof_cost(board, after(game, move)) - bonus_of(move, killer);
  std::ranges::sort(best, {}, &Candidate::proof_cost);
  return best;
}

Candidate MoveList::best(const SmallBoard& board, const Endgame& game) {
  const std::span<Candidate> few = shortlist(board, game, {});
  Candidate first = few.front();
  if (few.size() == 1) first.proof_cost = accurate_proof_cost(board, after(game, first.move));
  return first;
}

const Candidate& MoveList::at(std::size_t place) {
  if (place >= sorted_) {
    std::ranges::sort(std::span(candidates_).subspan(sorted_), {}, &Candidate::proof_cost);
    sorted_ = size();
  }
  return candidates_[place];
}

}  // namespace otrera
