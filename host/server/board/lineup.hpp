// Who has played a game on the board. A side can change hands between any two moves, so each move
// is credited to its own player, and a move that is undone takes its credit along.
#pragma once

#include <string>
#include <vector>

#include "core/game/game_record.hpp"
#include "server/bots/player_menu.hpp"

namespace amazons::host {

using Players = BySide<const MenuItem*>;

class Lineup {
 public:
  // The record's moves and its result are credited to its own names.
  Lineup(const PlayerMenu& menu, const GameRecord& record, const Players& seated);

  // Who sits at the game, or did when it was last on the board.
  const Players& seated() const { return seated_; }
  void seat(Side side, const MenuItem& player) { seated_[side] = &player; }

  // Notes that the game as it now stands got its last move or its result from these players.
  void credit(const GameRecord& record, const Players& players);
  // The same for its last move alone, which leaves the later ones of the line as they are.
  void credit_move(const GameRecord& record, const Players& players);

  // Of all who have played the side in the record, as in "Ann + mcts". Empty if that is not known.
  std::string name(Side side, const GameRecord& record) const;

 private:
  std::vector<std::string> names_of(const MenuItem* player, Side side) const;

  const PlayerMenu* menu_;
  BySide<std::string> recorded_;
  Players seated_;
  std::vector<const MenuItem*> movers_;  // Null for a move that came with the record.
  Players at_end_{};
};

// The players that a record's names stand for. A name that is no bot's is taken for a person's,
// and a side without a name keeps its present player.
Players players_named_in(const GameRecord& record, const PlayerMenu& menu, Players present);

}  // namespace amazons::host
