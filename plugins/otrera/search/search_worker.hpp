// One thread of the PUCT search. Each playout selects a line from the root, evaluates one new
// position at its end, and backs the value up to the root.
#pragma once

#include "search/history.hpp"
#include "search/search_constants.hpp"
#include "search/tree.hpp"

namespace otrera {

class SearchWorker {
 public:
  // Without a history, the policy alone orders the moves.
  SearchWorker(const Position& board, Tree& tree, const Nets& nets,
               const SearchConstants& constants, History* history = nullptr)
      : constants_(constants),
        tree_(tree),
        history_(history),
        evaluator_(nets, board),
        board_(board) {}

  // For MultiPV, `lines` is over 1, and the root's moves are then explored more evenly.
  void start_from(const Position& root, int lines);
  // The list must outlive the search, and the tree must hold no other move at its root.
  void limit_root_to(std::span<const Move> search_moves) { search_moves_ = search_moves; }
  void run_playout() { visit(tree_.root(), root_exploration_scale_); }

  Evaluator& evaluator() { return evaluator_; }

 private:
  // A move's chances among its siblings: by its value, and by its score with the bonus.
  struct Sibling {
    Move move;
    float deserved;
    float expected;
  };

  void visit(Node& node, float exploration_scale);
  void evaluate(Node& leaf);
  Node* next_child(Node& parent, int visits, float exploration_scale);
  Node* select_child(Node& parent, float exploration_scale);
  Node* get_or_expand(Shared<NodeIndex>& link, const Node& parent) {
    if (link == kUnexpanded) expand(link, parent);
    return tree_.node_at(link);
  }
  const SquareKey* keys_of_position();
  void expand(Shared<NodeIndex>& link, const Node& parent);
  void back_up(Node& parent) const;
  void update_history(const Node& parent);
  const ChoiceConstants& constants_below(const Node& parent) const {
    return parent.is_step() ? constants_.arrows : constants_.steps;
  }

  SearchConstants constants_;
  Tree& tree_;
  History* history_;
  Evaluator evaluator_;
  Board board_;
  Move last_move_ = kNoMove;       // The one that led to the board, below the root.
  Node* position_node_ = nullptr;  // While a step is visited, its parent.
  float root_exploration_scale_ = 1;
  std::span<const Move> search_moves_;
  // These only save allocations.
  std::vector<PolicyMove> allowed_;
  std::vector<Move> known_;
  std::vector<PolicyMove> batch_;
  std::vector<Sibling> siblings_;
};

}  // namespace otrera
