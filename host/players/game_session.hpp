// One game: whose turn it is, the clocks, legality and the result.
#pragma once

#include <optional>

#include "core/game/game_record.hpp"
#include "core/referee/player_limits.hpp"
#include "players/player.hpp"
#include "players/prepared_player.hpp"

namespace amazons::host {

// What the run's flags come to for this player.
PlayerLimits limits_for(const PreparedPlayer& prepared, const PlayerLimits& run);

// What came of asking a player.
struct MoveReply {
  BestMove answer = {};
  std::optional<Forfeit> forfeit = std::nullopt;
  Duration used = {};
};

// Touches no referee, so it can run without a lock.
MoveReply ask(Player& player, const MoveRequest& request, SearchMonitor& monitor);

class GameSession {
 public:
  // With `adjudicates`, the game ends once both players report the same proven result.
  GameSession(const Game& opening, const BySide<PlayerLimits>& limits, bool adjudicates = false);

  const GameRecord& record() const { return record_; }
  const Game& game() const { return record_.game; }
  Side to_move() const { return game().position().to_move(); }
  bool over() const { return record_.outcome.has_value(); }

  // Only meaningful for a side that has `tc`.
  Duration clock(Side side) const { return clocks_[side]; }

  // For the side to move. It refers to this referee's game.
  MoveRequest request() const;

  // Plays the move, or ends the game by the fault in the reply.
  void judge(const MoveReply& reply);

  void declare_loss(Side loser, Reason reason, std::string detail);

 private:
  void end_if_no_move();
  void end_if_agreed();

  GameRecord record_;
  BySide<PlayerLimits> limits_;
  bool adjudicates_;
  BySide<Duration> clocks_;
};

// Either function may throw to abandon the game.
class GameObserver {
 public:
  virtual ~GameObserver() = default;
  // At the start and after each move, off the players' clocks.
  virtual void on_position(const Game& game) = 0;
  // At least once a move, and often during a long one.
  virtual void poll() = 0;
};

// Plays the game to its end, with each player paused while the other thinks.
void play_out(GameSession& session, const BySide<Player*>& players, GameObserver& observer);

}  // namespace amazons::host
