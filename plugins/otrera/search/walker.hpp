// One thread's part in the search. Each walk goes down the most promising line, appraises one new
// position at its end, and brings the news back up.
#pragma once

#include "search/tree.hpp"

namespace otrera {

class Walker {
 public:
  Walker(const Position& board, Tree& tree)
      : tree_(tree), evaluator_(embedded_weights(), board), position_(board) {}

  // With several lines wanted, the first moves are explored more evenly.
  void start_from(const Position& root, int lines);
  void walk() { visit(tree_.root(), root_curiosity_); }

  Evaluator& evaluator() { return evaluator_; }

 private:
  void visit(Node& node, float curiosity);
  void appraise(Node& leaf);
  Node* choose_child(Node& parent, float curiosity);
  Node* follow_or_list(Shared<Link>& link, const Node& parent, std::size_t listed);
  void update(Node& parent) const;

  Tree& tree_;
  Evaluator evaluator_;
  Position position_;
  float root_curiosity_ = 1;
};

}  // namespace otrera
