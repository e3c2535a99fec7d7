// One thread of the PUCT search. Each playout selects a line from the root, evaluates one new
// position at its end, and backs the value up to the root.
#pragma once

#include "search/tree.hpp"

namespace otrera {

class SearchWorker {
 public:
  SearchWorker(const Position& board, Tree& tree)
      : tree_(tree), evaluator_(embedded_weights(), board), position_(board) {}

  // For MultiPV, `lines` is over 1, and the root's moves are then explored more evenly.
  void start_from(const Position& root, int lines);
  void run_playout() { visit(tree_.root(), root_exploration_scale_); }

  Evaluator& evaluator() { return evaluator_; }

 private:
  void visit(Node& node, float exploration_scale);
  void evaluate(Node& leaf);
  Node* select_child(Node& parent, float exploration_scale);
  Node* get_or_expand(Shared<NodeIndex>& link, const Node& parent, std::size_t expanded);
  void back_up(Node& parent) const;

  Tree& tree_;
  Evaluator evaluator_;
  Position position_;
  float root_exploration_scale_ = 1;
};

}  // namespace otrera
