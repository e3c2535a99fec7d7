#include "core/game/tree_cursor.hpp"

#include <amazons/legality.hpp>

#include "core/base/errors.hpp"

namespace amazons::host {

void TreeCursor::play(Move move, Line line) {
  if (line == Line::main) {
    tree_.main_line().check(move);
    node_ = tree_.play(move);
  } else if (const auto cause = why_illegal(position(), move)) {
    throw InputError("move {}, {}, is illegal in its variation: {}.", tree_.ply(node_) + 1,
                     to_string(move), *cause);
  } else {
    node_ = tree_.add(node_, move);
  }
}

void TreeCursor::fail_unreadable(std::string_view move) const {
  tree_.game_to(node_).fail_unreadable(move);
}

// It goes back only as far as the two lines differ.
const Position& TreeCursor::walk_to_node() {
  if (!position_) position_ = tree_.main_line().start();
  std::vector<Move> forward;
  for (NodeId target = node_; target != position_node_;) {
    if (tree_.ply(target) > tree_.ply(position_node_)) {
      forward.push_back(tree_.move(target));
      target = tree_.parent(target);
    } else {
      position_->undo(tree_.move(position_node_));
      position_node_ = tree_.parent(position_node_);
    }
  }
  for (; !forward.empty(); forward.pop_back()) position_->play(forward.back());
  position_node_ = node_;
  return *position_;
}

}  // namespace amazons::host
