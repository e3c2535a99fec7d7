#include "search/tree.hpp"

#include <algorithm>
#include <cstring>

namespace otrera {

namespace {

Node unvisited(PolicyMove child, NodeIndex sibling) {
  return {Value{}, Value{}, 0,           0,           kUnexpanded, sibling,
          kNoNode, kNoNode, child.prior, child.score, child.move,  0};
}

// Pruning a full tree first keeps the children of nodes with at least this many visits. The
// threshold doubles until what is kept is small enough.
constexpr int kFirstPruningThreshold = 8;

}  // namespace

// A third of the memory is left for `keep_subtree` to copy into. No page is touched before it is
// needed.
Tree::Tree(std::size_t bytes)
    : capacity_(bytes / sizeof(Node) * 2 / 3),
      memory_(std::make_unique_for_overwrite<std::byte[]>(capacity_ * sizeof(Node))),
      nodes_(reinterpret_cast<Node*>(memory_.get())) {
  clear();
}

void Tree::clear() {
  root() = unvisited({kNoMove, 1, 0}, kNoNode);
  used_ = 1;
}

void Tree::add(Shared<NodeIndex>& link, std::span<const PolicyMove> children, bool more) {
  const std::size_t first = used_.fetch_add(children.size(), std::memory_order_relaxed);
  const std::size_t end = first + children.size();
  if (end > capacity_) return;
  for (std::size_t i = first; i < end; ++i) {
    nodes_[i] = unvisited(children[i - first], i + 1 < end ? i + 1 : more ? kUnexpanded : kNoNode);
  }
  NodeIndex expected = kUnexpanded;
  link.atomic().compare_exchange_strong(expected, first);
}

void Tree::add_keys(Node& node, std::span<const SquareKey> keys) {
  const std::size_t room = (keys.size_bytes() + sizeof(Node) - 1) / sizeof(Node);
  const std::size_t first = used_.fetch_add(room, std::memory_order_relaxed);
  if (first + room > capacity_) return;
  std::memcpy(&memory_[first * sizeof(Node)], keys.data(), keys.size_bytes());
  node.keys.set(first);
}

const Node* Tree::find(const Node& parent, Move move) const {
  const Node* found = nullptr;
  for_each_child(parent, [&](const Node& step) {
    if (step.move.from != move.from || step.move.to != move.to) return;
    for_each_child(step, [&](const Node& arrow) { found = arrow.move == move ? &arrow : found; });
  });
  return found;
}

void Tree::keep_subtree(const Node& root) {
  std::vector<Node> kept;
  kept.reserve(std::min<std::size_t>(used_, capacity_ / 2));
  for (int min_visits = is_full() ? kFirstPruningThreshold : 0;;
       min_visits = std::max(2 * min_visits, kFirstPruningThreshold / 2)) {
    kept.assign(1, root);
    if (copy_children(kept, min_visits)) break;
  }
  std::ranges::copy(kept, nodes_);
  used_ = kept.size();
}

bool Tree::copy_children(std::vector<Node>& kept, int min_visits) const {
  for (std::size_t i = 0; i < kept.size(); ++i) {
    kept[i].last_chosen = kept[i].keys = kNoNode;
    const Node* child = node_at(kept[i].child);
    if (child == nullptr) continue;
    if (kept[i].visits < min_visits) {
      kept[i].own_value = kept[i].value;
      kept[i].own_visits = kept[i].visits;
      kept[i].child = kUnexpanded;
      continue;
    }
    kept[i].child = kept.size();
    for (; child != nullptr; child = node_at(child->sibling)) {
      if (kept.size() == kept.capacity()) return false;
      kept.push_back(*child);
      if (node_at(child->sibling) != nullptr) kept.back().sibling = kept.size();
    }
  }
  return true;
}

}  // namespace otrera
