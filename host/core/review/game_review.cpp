#include "core/review/game_review.hpp"

#include <algorithm>

#include "core/game/tags.hpp"

namespace amazons::host {

namespace {

std::size_t shared_positions(const Game& a, const Game& b) {
  return a.start() == b.start() ? shared_moves(a, b) + 1 : 0;
}

}  // namespace

// A run times every move but those of its openings.
std::size_t opening_moves_of(const GameRecord& record) {
  if (const Tag* const tag = find_tag(record.tags, kOpeningMovesTag)) {
    if (const auto count = parse_integer(trim(tag->value)).value_or(-1); count >= 0) return count;
  }
  for (std::size_t i = 0; i < record.length(); ++i) {
    if (record.tree.main_note(i).time) return i;
  }
  return 0;
}

bool GameReview::follow(const GameRecord& record) {
  opening_moves_ = opening_moves_of(record);
  return follow(record.game());
}

bool GameReview::follow(const Game& game) {
  const std::size_t shared = shared_positions(game_, game);
  const bool changed = shared <= answers_.size();
  if (changed) answers_.resize(shared);
  game_ = game;
  finish_if_lost();
  return changed;
}

void GameReview::add(const BestMove& answer) {
  answers_.push_back(answer);
  finish_if_lost();
}

void GameReview::finish_if_lost() {
  if (answers_.size() == game_.moves().size() && !game_.position().has_move()) {
    answers_.push_back({.score = kLost});
  }
}

std::vector<ReviewedMove> GameReview::moves() const {
  std::vector<ReviewedMove> reviewed;
  Side side = game_.start().to_move();
  for (std::size_t ply = 0; ply + 1 < answers_.size(); ++ply, side = opponent(side)) {
    const Move move = game_.moves()[ply];
    const BestMove& before = answers_[ply];
    const BestMove& after = answers_[ply + 1];
    const auto score = after.score ? std::optional(reversed(*after.score)) : std::nullopt;
    const bool is_chosen = ply >= opening_moves_;
    reviewed.push_back({side, move, before.move == move ? before.score : score, before.move,
                        before.score, is_chosen ? judge_move(before, move, after) : std::nullopt,
                        is_chosen});
  }
  return reviewed;
}

}  // namespace amazons::host
