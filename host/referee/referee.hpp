// One game: whose turn it is, the clocks, legality and the result.
#pragma once

#include <optional>

#include "players/allowance.hpp"
#include "players/entrant.hpp"
#include "players/player.hpp"
#include "records/game_record.hpp"

namespace amazons::host {

// What the run's flags come to for this player.
Allowance allowance_for(const Entrant& entrant, const Allowance& run);

// What came of asking a player.
struct Reply {
  Answer answer = {};
  std::optional<Forfeit> forfeit = std::nullopt;
  Duration used = {};
};

// Touches no referee, so it can run without a lock.
Reply ask(Player& player, const Question& question, Monitor& monitor);

class Referee {
 public:
  // With `adjudicates`, the game ends once both players report the same proven result.
  Referee(const Game& opening, const BySide<Allowance>& allowances, bool adjudicates = false);

  const GameRecord& record() const { return record_; }
  const Game& game() const { return record_.game; }
  Side to_move() const { return game().position().to_move(); }
  bool over() const { return record_.outcome.has_value(); }

  // Only meaningful for a side that has `tc`.
  Duration clock(Side side) const { return clocks_[side]; }

  // For the side to move. It refers to this referee's game.
  Question question() const;

  // Plays the move, or ends the game by the fault in the reply.
  void judge(const Reply& reply);

  void declare_loss(Side loser, Reason reason, std::string detail);

 private:
  void end_if_no_move();
  void end_if_agreed();

  GameRecord record_;
  BySide<Allowance> allowances_;
  bool adjudicates_;
  BySide<Duration> clocks_;
};

// Either function may throw to abandon the game.
class Spectator {
 public:
  virtual ~Spectator() = default;
  // At the start and after each move, off the players' clocks.
  virtual void on_position(const Game& game) = 0;
  // At least once a move, and often during a long one.
  virtual void poll() = 0;
};

// Plays the game to its end, with each player paused while the other thinks.
void play_out(Referee& referee, const BySide<Player*>& players, Spectator& spectator);

}  // namespace amazons::host
