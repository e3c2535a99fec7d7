// The search tree, in a fixed amount of memory. A move takes two levels, the step and then the
// arrow, so that what is learned about a step serves all its arrows.
#pragma once

#include <atomic>
#include <memory>

#include "evaluation/evaluator.hpp"

namespace otrera {

// Threads share nodes without locks. A lost update does no harm, because a node's figures are
// worked out afresh from its children's at each visit.
template <class Value>
class Shared {
 public:
  Shared() = default;
  Shared(Value value) : value_(value) {}
  operator Value() const { return atomic().load(std::memory_order_acquire); }
  void set(Value value) { atomic().store(value, std::memory_order_release); }
  std::atomic_ref<Value> atomic() const { return std::atomic_ref(value_); }

 private:
  alignas(sizeof(Value)) mutable Value value_;
};

using Link = std::uint32_t;
inline constexpr Link kEnd = 0;              // The root's place, which no link leads to.
inline constexpr Link kUnlisted = ~Link{0};  // The policy has more choices to offer here.

// Forecasts are for the side that made the move.
struct Node {
  Shared<Forecast> forecast;
  Shared<Forecast> own;  // Its appraisal, or what its subtree had found before it was cut off.
  Shared<std::int32_t> own_visits;
  Shared<std::int32_t> visits;
  Shared<Link> child;
  Shared<Link> sibling;  // Siblings are in the policy's order.
  float chance;
  Move move;
  Shared<std::int16_t> walkers;  // The threads below it now.

  bool is_step() const { return move.arrow == kNowhere && move != kNoMove; }
  float worth() const { return Forecast(forecast).worth(); }
};

class Tree {
 public:
  explicit Tree(std::size_t bytes);

  Node& root() const { return nodes_[0]; }
  Node* follow(Link link) const {
    return link == kEnd || link == kUnlisted ? nullptr : &nodes_[link];
  }

  template <class Visit>
  void for_each_child(const Node& parent, Visit visit) const {
    for (Node* node = follow(parent.child); node != nullptr; node = follow(node->sibling)) {
      visit(*node);
    }
  }

  // Fills an unlisted link, unless the tree is full or another thread was first.
  void add(Shared<Link>& link, std::span<const Choice> choices, bool more);
  bool is_full() const { return used_ > capacity_ - kSlack; }

  // The rest are for when no thread is searching.
  const Node* find(const Node& parent, Move move) const;
  void clear();
  // Makes this the root, and frees at least half of the memory by cutting the least visited twigs.
  void keep(const Node& root);

 private:
  static constexpr std::size_t kSlack = 1024;

  bool copy_children(std::vector<Node>& kept, int least_visits) const;

  std::size_t capacity_;
  std::unique_ptr<std::byte[]> memory_;  // An array of nodes would be written to at once.
  Node* nodes_;
  std::atomic<std::size_t> used_ = 0;
};

}  // namespace otrera
