// A table's variations.
#include "core/table/table.hpp"

namespace amazons::host {

NodeId Table::add_line(const Game& game, const BySide<std::string>& authors) {
  GameTree& lines = session_.record_to_edit().tree;
  NodeId node = kRoot;
  Side side = game.start().to_move();
  for (const Move move : game.moves()) {
    const std::size_t known = lines.size();
    node = lines.add(node, move);
    if (lines.size() > known) lineup_.credit(node, authors[side]);
    side = opponent(side);
  }
  return node;
}

void Table::remove_line(NodeId first) {
  if (tree().is_on_main_line(first)) {
    throw Conflict("That move is part of the game itself. Undo it, or promote another line.");
  }
  if (undone_ && tree().leads_to(first, undone_->node))
    undone_ = {tree().parent(first), std::nullopt};
  session_.record_to_edit().tree.remove(first);
}

void Table::promote(NodeId node) {
  if (tree().is_on_main_line(node)) throw Conflict("That is the main line already.");
  for (NodeId step = node; !tree().is_on_main_line(tree().parent(step));
       step = tree().parent(step)) {
    if (tree().first_child(tree().parent(step)) == step) continue;
    session_.record_to_edit().tree.make_first(step);
    return;
  }
  // The former main line comes back as it was, and not with what was tried after its end.
  const bool returns = left_ && tree().leads_to(node, left_->node);
  while (const auto next = tree().first_child(node)) {
    if (returns && node == left_.value().node) break;
    node = *next;
  }
  const auto result = left_ && left_->node == node ? left_->outcome : std::nullopt;
  change_course(node);
  if (result) session_.record_to_edit().outcome = result;
  // It is only being put in order, so nothing goes on by itself.
  stays_paused_ = would_run();
  after_jump();
}

void Table::play_on_from(NodeId node) {
  change_course(node);
  stays_paused_ = false;
  after_jump();
}

void Table::change_course(NodeId node) {
  require_no_guest();
  if (outcome() || !left_ || !left_->outcome) left_ = {tree().end(), outcome()};
  if (!can_redo()) undone_ = {tree().end(), outcome()};
  go_to({node, std::nullopt});
  last_turn_was_forfeited_ = false;
}

}  // namespace amazons::host
