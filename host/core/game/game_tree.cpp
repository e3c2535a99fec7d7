#include "core/game/game_tree.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "core/base/errors.hpp"

namespace amazons::host {

void Annotation::add_mark(std::uint8_t mark) {
  if (std::ranges::find(marks, mark) == marks.end()) marks.push_back(mark);
}

void extend_comment(std::string& comment, std::string_view more, char separator) {
  if (!comment.empty() && !more.empty()) comment += separator;
  comment += more;
}

GameTree::GameTree(const Game& main_line) : main_line_(main_line.start()) {
  for (const Move move : main_line.moves()) play(move);
}

bool GameTree::is_on_main_line(NodeId node) const {
  return ply(node) < main_nodes_.size() && main_nodes_[ply(node)] == node;
}

std::vector<NodeId> GameTree::children(NodeId node) const {
  std::vector<NodeId> found;
  for (NodeId next = nodes_[node].first_child; next != kRoot; next = nodes_[next].next_sibling)
    found.push_back(next);
  return found;
}

std::optional<NodeId> GameTree::first_child(NodeId node) const {
  const NodeId first = nodes_[node].first_child;
  return first == kRoot ? std::nullopt : std::optional(first);
}

std::optional<NodeId> GameTree::next_sibling(NodeId node) const {
  const NodeId next = nodes_[node].next_sibling;
  return next == kRoot ? std::nullopt : std::optional(next);
}

std::optional<NodeId> GameTree::child(NodeId node, Move move) const {
  for (NodeId next = nodes_[node].first_child; next != kRoot; next = nodes_[next].next_sibling) {
    if (nodes_[next].move == move) return next;
  }
  return std::nullopt;
}

std::optional<NodeId> GameTree::find(std::span<const Move> moves) const {
  std::optional<NodeId> node = kRoot;
  for (const Move move : moves) {
    if (node) node = child(*node, move);
  }
  return node;
}

std::vector<NodeId> GameTree::path_to(NodeId node) const {
  std::vector<NodeId> path(ply(node));
  for (; node != kRoot; node = parent(node)) path[ply(node) - 1] = node;
  return path;
}

Game GameTree::game_to(NodeId node) const {
  Game game(main_line_.start());
  for (const NodeId step : path_to(node)) game.play(move(step));
  return game;
}

bool GameTree::leads_to(NodeId first, NodeId node) const {
  while (ply(node) > ply(first)) node = parent(node);
  return node == first;
}

std::vector<NodeId> GameTree::all_nodes() const { return nodes_from(kRoot); }

std::vector<NodeId> GameTree::nodes_from(NodeId first) const {
  std::vector<NodeId> found;
  for (std::vector<NodeId> waiting{first}; !waiting.empty();) {
    const NodeId node = found.emplace_back(waiting.back());
    waiting.pop_back();
    if (node != first && nodes_[node].next_sibling != kRoot)
      waiting.push_back(nodes_[node].next_sibling);
    if (nodes_[node].first_child != kRoot) waiting.push_back(nodes_[node].first_child);
  }
  return found;
}

const Annotation& GameTree::annotation(NodeId node) const {
  static const Annotation none;
  const auto found = annotations_.find(node);
  return found == annotations_.end() ? none : found->second;
}

bool GameTree::is_plain() const {
  return size_ == main_line_.moves().size() &&
         std::ranges::all_of(annotations(), &Annotation::empty);
}

NodeId GameTree::play(Move move) {
  const auto known = child(end(), move);
  const NodeId node = known ? *known : append(end(), move);
  make_first(node);
  main_nodes_.push_back(node);
  main_line_.play(move);
  return node;
}

NodeId GameTree::add(NodeId parent, Move move) {
  std::size_t alternatives = 0;
  for (NodeId next = nodes_[parent].first_child; next != kRoot; next = nodes_[next].next_sibling) {
    if (nodes_[next].move == move) return next;
    ++alternatives;
  }
  if (size_ >= kMostMovesOfTree || alternatives >= kMostAlternatives) {
    throw InputError(
        "the game is at the limit of {} moves, or of {} in one position. Take some variations out.",
        kMostMovesOfTree, kMostAlternatives);
  }
  return append(parent, move);
}

NodeId GameTree::append(NodeId parent, Move move) {
  const auto node = static_cast<NodeId>(nodes_.size());
  nodes_.push_back({move, static_cast<std::uint16_t>(ply(parent) + 1), parent});
  NodeId* link = &nodes_[parent].first_child;
  while (*link != kRoot) link = &nodes_[*link].next_sibling;
  ++size_;
  return *link = node;
}

NodeId& GameTree::link_to(NodeId node) {
  NodeId* link = &nodes_[parent(node)].first_child;
  while (*link != node) link = &nodes_[*link].next_sibling;
  return *link;
}

void GameTree::end_main_line_at(NodeId node) {
  const std::vector<NodeId> path = path_to(node);
  main_line_ = Game(main_line_.start());
  main_nodes_.resize(1);
  for (const NodeId step : path) play(move(step));
}

void GameTree::make_first(NodeId node) {
  link_to(node) = nodes_[node].next_sibling;
  nodes_[node].next_sibling = std::exchange(nodes_[parent(node)].first_child, node);
}

void GameTree::remove(NodeId node) {
  for (const NodeId gone : nodes_from(node)) {
    annotations_.erase(gone);
    --size_;
  }
  link_to(node) = nodes_[node].next_sibling;
}

bool operator==(const GameTree& a, const GameTree& b) {
  return a.main_line_ == b.main_line_ &&
         std::ranges::equal(a.all_nodes(), b.all_nodes(), [&](NodeId x, NodeId y) {
           return a.ply(x) == b.ply(y) && a.move(x) == b.move(y) && a.note(x) == b.note(y) &&
                  a.annotation(x) == b.annotation(y);
         });
}

}  // namespace amazons::host
