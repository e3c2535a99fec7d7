#include "core/review/review_record.hpp"

#include <array>

namespace amazons::host {

namespace {

void mark_mistake(Annotation& annotation, Judgement judgement) {
  constexpr std::array<std::uint8_t, 3> kMarks{6, 2, 4};  // PGN's numbers for ?!, ? and ??.
  const auto judges_move = [](int mark) { return mark >= 1 && mark <= 6; };
  if (std::ranges::none_of(annotation.marks, judges_move))
    annotation.add_mark(kMarks.at(static_cast<std::size_t>(judgement)));
}

void add_better_line(GameTree& tree, NodeId before, Move best, std::optional<Score> score,
                     const LineFinder& go_on) {
  if (tree.child(before, best)) return;
  NodeId node = tree.add(before, best);
  tree.note(node).score = score;
  for (Game game = tree.game_to(node); game.position().has_move();) {
    const auto move = go_on(game, tree.ply(node) - tree.ply(before));
    if (!move) return;
    node = tree.add(node, *move);
    game.play(*move);
  }
}

}  // namespace

std::size_t add_review(GameTree& tree, const GameReview& review, const LineFinder& go_on) {
  std::size_t changed = 0;
  std::size_t ply = 0;
  for (const ReviewedMove& move : review.moves()) {
    const NodeId node = tree.main_node(++ply);
    if (std::optional<Score>& score = tree.note(node).score; move.score) {
      if (score && score != move.score) ++changed;
      score = move.score;
    }
    if (!move.judgement || !move.best) continue;
    mark_mistake(tree.annotate(node), *move.judgement);
    add_better_line(tree, tree.parent(node), *move.best, move.best_score, go_on);
  }
  return changed;
}

}  // namespace amazons::host
