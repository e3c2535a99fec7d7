// Who has played a game on the board. A side can change hands between any two moves, so each move
// is credited to its own player, and a move that is undone takes its credit along.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/game/game_record.hpp"

namespace amazons::host {

// A `person` is whoever owns the table, and a `guest` has been invited to that seat.
enum class Sitter : std::uint8_t { person, guest, bot };

struct Occupant {
  Sitter kind = Sitter::person;
  std::string name = {};
};

// Who has made which moves of a tree. A move goes by its place in GameTree::all_nodes.
struct Credits {
  BySide<std::string> recorded = {};  // For the moves that came with the record.
  BySide<std::string> at_end = {};    // For a resignation or a forfeit.
  std::map<std::string, std::vector<std::size_t>> moves = {};
};

class Lineup {
 public:
  // The record's moves and its result are credited to its own names.
  Lineup(const GameRecord& record, const BySide<Occupant>& seated)
      : recorded_(record.names), seated_(seated) {}

  const Occupant& seated(Side side) const { return seated_[side]; }
  void seat(Side side, const Occupant& occupant) { seated_[side] = occupant; }

  void credit(NodeId move, const std::string& name) { movers_[move] = name; }
  void credit_result() { at_end_ = {seated_.white.name, seated_.black.name}; }

  Credits credits(const GameTree& tree) const;
  void restore(const Credits& credits, const GameTree& tree);

  // Of all who have played the side in the main line, as in "Ann + mcts". Empty if that is not
  // known.
  std::string name(Side side, const GameRecord& record) const;

 private:
  BySide<std::string> recorded_;
  BySide<Occupant> seated_;
  std::map<NodeId, std::string> movers_;  // Without the moves that came with the record.
  BySide<std::string> at_end_ = recorded_;
};

// The reverse of Lineup::name.
std::vector<std::string> split_names(std::string_view text);

}  // namespace amazons::host
