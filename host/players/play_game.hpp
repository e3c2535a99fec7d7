// The loop that plays a game between two players, for a run and for `check`.
#pragma once

#include "core/referee/game_session.hpp"
#include "players/player.hpp"

namespace amazons::host {

// Either function may throw to abandon the game.
class GameObserver {
 public:
  virtual ~GameObserver() = default;
  // At the start and after each move, off the players' clocks.
  virtual void on_position(const Game& game) = 0;
  // At least once a move, and often during a long one.
  virtual void poll() {}
};

// Plays the game to its end, with each player paused while the other thinks. If it is over already,
// the players may be null.
void play_game(GameSession& session, const BySide<Player*>& players, GameObserver& observer);

}  // namespace amazons::host
