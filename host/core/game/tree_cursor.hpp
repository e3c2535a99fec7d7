// The place in a tree that a reader has reached.
#pragma once

#include "core/game/game_tree.hpp"

namespace amazons::host {

enum class Line : bool { main, variation };

class TreeCursor {
 public:
  // It starts at the end of the main line.
  explicit TreeCursor(GameTree& tree) : tree_(tree), node_(tree.end()) {}

  NodeId node() const { return node_; }
  void go_to(NodeId node) { node_ = node; }
  const Position& position() {
    return node_ == tree_.end() ? tree_.main_line().position() : walk_to_node();
  }

  // Adds the move unless the tree has it, and goes there. The main line grows only at its end.
  // Throws an InputError that names the move and the cause.
  void play(Move move, Line line);
  [[noreturn]] void fail_unreadable(std::string_view move) const;

 private:
  const Position& walk_to_node();

  GameTree& tree_;
  NodeId node_;
  std::optional<Position> position_;  // Only variations need it.
  NodeId position_node_ = kRoot;
};

}  // namespace amazons::host
