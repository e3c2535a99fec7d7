// The search tree, in a fixed amount of memory. A move takes two levels, the step and then the
// arrow, so that what is learned about a step serves all its arrows.
#pragma once

#include <atomic>
#include <memory>

#include "evaluation/evaluator.hpp"
#include "search/shared.hpp"

namespace otrera {

using NodeIndex = std::uint32_t;
// The root's index, which is free because no link leads to it.
inline constexpr NodeIndex kNoNode = 0;
// More moves follow here, but they have no nodes yet.
inline constexpr NodeIndex kUnexpanded = ~NodeIndex{0};

// A step, or a whole move. Values are from the point of view of the side that made it. A lost
// update is soon made good, because its statistics are recomputed from its children's.
struct Node {
  Shared<Value> value;
  // The node's own evaluation, or the value of its subtree when that was pruned.
  Shared<Value> own_value;
  Shared<std::int32_t> own_visits;
  Shared<std::int32_t> visits;
  Shared<NodeIndex> child;
  Shared<NodeIndex> sibling;      // Those of one batch are in order of falling prior.
  Shared<NodeIndex> last_chosen;  // The child that the last playout took, or kNoNode.
  Shared<NodeIndex> keys;  // Where the tree holds those of the position after a move, or kNoNode.
  float prior;
  float policy_score;  // As in PolicyMove.
  Move move;
  Shared<std::int16_t> virtual_losses;  // The number of threads now searching below it.

  bool is_step() const { return move.arrow == kNoSquare && move != kNoMove; }
  float q() const { return Value(value).q(); }
};

class Tree {
 public:
  explicit Tree(std::size_t bytes);

  Node& root() const { return nodes_[0]; }
  Node* node_at(NodeIndex link) const {
    return link == kNoNode || link == kUnexpanded ? nullptr : &nodes_[link];
  }

  NodeIndex index_of(const Node& node) const { return static_cast<NodeIndex>(&node - nodes_); }

  template <class Visit>
  void for_each_child(const Node& parent, Visit visit) const {
    for (Node* node = node_at(parent.child); node != nullptr; node = node_at(node->sibling)) {
      visit(*node);
    }
  }

  // The search takes the children in their order, so it stops at the first that no thread has been
  // to.
  template <class Visit>
  void for_each_visited_child(const Node& parent, Visit visit) const {
    for (Node* node = node_at(parent.child); node != nullptr; node = node_at(node->sibling)) {
      const bool is_busy = node->virtual_losses > 0;  // Read first, since a visit ends it.
      if (node->visits > 0) {
        visit(*node);
      } else if (!is_busy) {
        break;
      }
    }
  }

  // Adds nodes at a link that is kUnexpanded, unless the tree is full or another thread did so
  // first. `more` says that further siblings may be added later.
  void add(Shared<NodeIndex>& link, std::span<const PolicyMove> children, bool more);
  // The keys are kept until the tree is next pruned. They are null if the node has none.
  void add_keys(Node& node, std::span<const SquareKey> keys);
  const SquareKey* keys_of(const Node& node) const {
    return reinterpret_cast<const SquareKey*>(node_at(node.keys));
  }
  bool is_full() const { return used_ > capacity_ - kSlack; }

  // The functions below may be called only while no thread is searching.
  const Node* find(const Node& parent, Move move) const;
  void clear();
  // Makes this node the root. Prunes the least visited subtrees until at least half of the memory
  // is free.
  void keep_subtree(const Node& root);

 private:
  static constexpr std::size_t kSlack = 1024;

  bool copy_children(std::vector<Node>& kept, int min_visits) const;

  std::size_t capacity_;
  // Raw bytes, because constructing an array of nodes would touch all its memory at once.
  std::unique_ptr<std::byte[]> memory_;
  Node* nodes_;
  // Every thread writes it, so it has a cache line to itself.
  alignas(64) std::atomic<std::size_t> used_ = 0;
};

}  // namespace otrera
