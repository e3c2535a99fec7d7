#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "core/tournament/schedule.hpp"
#include "players/game_session.hpp"
#include "runner/entries/admission.hpp"

namespace amazons::host {

// Saves players' stderr and transcripts under logs/: of a player's first games if it printed
// anything, and of its forfeits. Threads may share one.
class GameLogs {
 public:
  GameLogs(fs::path folder, std::size_t entries) : folder_(std::move(folder)), counts_(entries) {}

  // Returns the file, or an empty path.
  fs::path keep(const GameRecord& game, Side side, std::size_t entry, Player& player);

 private:
  struct Counts {
    std::atomic<int> games = 0;
    std::atomic<int> forfeits = 0;
  };
  fs::path folder_;
  std::vector<Counts> counts_;
};

struct PlayedGame {
  GameRecord record;
  fs::path forfeit_log = {};
};

// Where one worker plays its games. It keeps two players running, for as long as they are needed.
class Worker {
 public:
  Worker(const Plan& plan, const std::vector<Contestant>& contestants, GameLogs& logs)
      : plan_(plan), contestants_(contestants), logs_(logs) {}

  PlayedGame play(const ScheduledGame& scheduled, GameObserver& observer);

 private:
  struct Seat {
    std::size_t entry = 0;
    std::unique_ptr<Player> player;
    Duration cpu_counted{};
  };

  void arrange_seats(const ScheduledGame& scheduled);
  void get_ready(Side side, const ScheduledGame& scheduled);
  void settle(PlayedGame& game, Side side);

  const Plan& plan_;
  const std::vector<Contestant>& contestants_;
  GameLogs& logs_;
  BySide<Seat> seats_;
};

}  // namespace amazons::host
