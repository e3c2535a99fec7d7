// A game with its variations, and what was written about each move.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <ranges>
#include <span>
#include <string>
#include <vector>

#include "core/game/game.hpp"
#include "core/game/move_note.hpp"

namespace amazons::host {

// A move of a tree, and the position after it. It stays the same while the tree changes.
using NodeId = std::uint32_t;
inline constexpr NodeId kRoot = 0;  // The start, which has no move.

inline constexpr std::size_t kMostMovesOfTree = 100'000;
inline constexpr std::size_t kMostAlternatives = 5000;  // The standard start has 2,176 moves.

struct Tag {
  std::string name;
  std::string value;

  friend bool operator==(const Tag&, const Tag&) = default;
};

// The root's is about the game as a whole.
struct Annotation {
  std::string comment = {};
  std::string preface = {};              // A comment that stands before the move.
  std::vector<std::uint8_t> marks = {};  // PGN's numbers: 1 is "!", and 4 is "??".
  std::vector<Tag> markup = {};          // SGF's other properties, one for each value.

  void add_mark(std::uint8_t mark);  // Unless it has it.

  bool empty() const {
    return comment.empty() && preface.empty() && marks.empty() && markup.empty();
  }
  friend bool operator==(const Annotation&, const Annotation&) = default;
};

// Adds to a comment, after the separator if it has text already.
void extend_comment(std::string& comment, std::string_view more, char separator = ' ');

// The main line is the game as it was played. It follows each node's first child, but can end
// before the tree does: after an undo, or where somebody has tried how the game might go on.
class GameTree {
 public:
  explicit GameTree(const Game& main_line = Game());

  const Game& main_line() const { return main_line_; }
  // Ply 0 is the root.
  NodeId main_node(std::size_t ply) const { return main_nodes_.at(ply); }
  std::span<const NodeId> main_nodes() const {
    return std::span(main_nodes_).subspan(1);
  }  // Of its moves.
  NodeId end() const { return main_nodes_.back(); }
  bool is_on_main_line(NodeId node) const;
  std::size_t size() const { return size_; }  // In moves.

  Move move(NodeId node) const { return nodes_[node].move; }
  NodeId parent(NodeId node) const { return nodes_[node].parent; }
  std::size_t ply(NodeId node) const { return nodes_[node].ply; }
  std::vector<NodeId> children(NodeId node) const;
  std::optional<NodeId> first_child(NodeId node) const;
  std::optional<NodeId> next_sibling(NodeId node) const;
  std::optional<NodeId> child(NodeId node, Move move) const;
  // The node after these moves from the start.
  std::optional<NodeId> find(std::span<const Move> moves) const;
  // Without the root.
  std::vector<NodeId> path_to(NodeId node) const;
  Game game_to(NodeId node) const;
  // Whether `node` is `first` or follows it.
  bool leads_to(NodeId first, NodeId node) const;

  // The root, and then each node before its children, in their order. No walk needs to recurse.
  std::vector<NodeId> all_nodes() const;

  const MoveNote& note(NodeId node) const { return nodes_[node].note; }
  MoveNote& note(NodeId node) { return nodes_[node].note; }
  // Of the main line's move of that index.
  const MoveNote& main_note(std::size_t index) const { return note(main_node(index + 1)); }
  MoveNote& main_note(std::size_t index) { return note(main_node(index + 1)); }

  const Annotation& annotation(NodeId node) const;
  Annotation& annotate(NodeId node) { return annotations_[node]; }
  // Of each node that may have one, in no particular order.
  auto annotations() { return std::views::values(annotations_); }
  auto annotations() const { return std::views::values(annotations_); }
  // Whether it is only a main line, with nothing written about it but times and scores.
  bool is_plain() const;

  // Both give the node that has the move, if there is one. The move must be legal.
  NodeId play(Move move);                // Extends the main line.
  NodeId add(NodeId parent, Move move);  // As the last variation. Throws InputError at a limit.

  // The main line now leads to this node, and ends there. No move is lost.
  void end_main_line_at(NodeId node);
  // Puts the node before its siblings. It must not take the place of a move of the main line.
  void make_first(NodeId node);
  // With all that follows it. It must not be on the main line.
  void remove(NodeId node);

  // The same moves in the same order, with the same main line, notes and annotations.
  friend bool operator==(const GameTree& a, const GameTree& b);

 private:
  // The root is nobody's child or sibling, so it stands for none.
  struct Node {
    Move move = {};
    std::uint16_t ply = 0;
    NodeId parent = kRoot;
    NodeId first_child = kRoot;
    NodeId next_sibling = kRoot;
    MoveNote note = {};
  };

  NodeId append(NodeId parent, Move move);
  NodeId& link_to(NodeId node);
  std::vector<NodeId> nodes_from(NodeId first) const;

  Game main_line_;
  std::vector<NodeId> main_nodes_{kRoot};
  std::vector<Node> nodes_ = std::vector<Node>(1);
  std::size_t size_ = 0;
  std::map<NodeId, Annotation> annotations_;  // Apart, since most moves have none.
};

}  // namespace amazons::host
