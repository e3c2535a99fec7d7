#include "players/play_game.hpp"

#include "os/clock.hpp"
#include "os/interrupt.hpp"

namespace amazons::host {

namespace {

// Pausing a process costs more than a whole quick move, and a quick move has no time to steal. So
// the idle player is paused if the mover was slow last time, or once it turns out to be now.
constexpr Milliseconds kWorthPausing{1};

class TurnMonitor : public SearchMonitor {
 public:
  TurnMonitor(GameObserver& observer, Player& idle) : observer_(observer), idle_(idle) {}

  bool should_stop() override {
    observer_.poll();
    if (Clock::now() > start_ + kWorthPausing) idle_.pause();
    return false;
  }

 private:
  GameObserver& observer_;
  Player& idle_;
  Instant start_ = Clock::now();
};

}  // namespace

void play_game(GameSession& session, const BySide<Player*>& players, GameObserver& observer) {
  // A bot may keep files of its own from move to move, so no other game may come between.
  const auto locks = session.over() ? Player::FolderLocks{}
                                    : Player::lock_folders({players.white, players.black},
                                                           [&] { observer.poll(); });
  observer.on_position(session.game());
  BySide<Duration> last_used{kForever, kForever};
  while (!session.over()) {
    throw_if_interrupted();
    observer.poll();
    const Side side = session.to_move();
    Player& idle = *players[opponent(side)];
    TurnMonitor monitor(observer, idle);
    if (last_used[side] > kWorthPausing) idle.pause();
    const MoveReply reply = players[side]->ask(session.request(), monitor);
    last_used[side] = reply.used;
    session.judge(reply);
    if (session.to_move() != side) observer.on_position(session.game());
  }
}

}  // namespace amazons::host
