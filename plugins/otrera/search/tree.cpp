#include "search/tree.hpp"

#include <algorithm>

namespace otrera {

namespace {

Node unvisited(Choice choice, Link sibling) {
  return {Forecast{}, Forecast{}, 0, 0, kUnlisted, sibling, choice.chance, choice.move, 0};
}

// The first try at cutting a full tree keeps the nodes with this many visits. Each next doubles it.
constexpr int kFirstCut = 8;

}  // namespace

// A third of the memory is left for `keep` to copy into. None is touched before it is needed.
Tree::Tree(std::size_t bytes)
    : capacity_(bytes / sizeof(Node) * 2 / 3),
      memory_(std::make_unique_for_overwrite<std::byte[]>(capacity_ * sizeof(Node))),
      nodes_(reinterpret_cast<Node*>(memory_.get())) {
  clear();
}

void Tree::clear() {
  root() = unvisited({kNoMove, 1}, kEnd);
  used_ = 1;
}

void Tree::add(Shared<Link>& link, std::span<const Choice> choices, bool more) {
  const std::size_t first = used_.fetch_add(choices.size(), std::memory_order_relaxed);
  const std::size_t end = first + choices.size();
  if (end > capacity_) return;
  for (std::size_t i = first; i < end; ++i) {
    nodes_[i] = unvisited(choices[i - first], i + 1 < end ? i + 1 : more ? kUnlisted : kEnd);
  }
  Link expected = kUnlisted;
  link.atomic().compare_exchange_strong(expected, first);
}

const Node* Tree::find(const Node& parent, Move move) const {
  const Node* found = nullptr;
  for_each_child(parent, [&](const Node& step) {
    if (step.move.from != move.from || step.move.to != move.to) return;
    for_each_child(step, [&](const Node& arrow) { found = arrow.move == move ? &arrow : found; });
  });
  return found;
}

void Tree::keep(const Node& root) {
  std::vector<Node> kept;
  kept.reserve(std::min<std::size_t>(used_, capacity_ / 2));
  for (int least_visits = is_full() ? kFirstCut : 0;;
       least_visits = std::max(2 * least_visits, kFirstCut / 2)) {
    kept.assign(1, root);
    if (copy_children(kept, least_visits)) break;
  }
  std::ranges::copy(kept, nodes_);
  used_ = kept.size();
}

bool Tree::copy_children(std::vector<Node>& kept, int least_visits) const {
  for (std::size_t i = 0; i < kept.size(); ++i) {
    const Node* child = follow(kept[i].child);
    if (child == nullptr) continue;
    if (kept[i].visits < least_visits) {
      kept[i].own = kept[i].forecast;
      kept[i].own_visits = kept[i].visits;
      kept[i].child = kUnlisted;
      continue;
    }
    kept[i].child = kept.size();
    for (; child != nullptr; child = follow(child->sibling)) {
      if (kept.size() == kept.capacity()) return false;
      kept.push_back(*child);
      if (follow(child->sibling) != nullptr) kept.back().sibling = kept.size();
    }
  }
  return true;
}

}  // namespace otrera
