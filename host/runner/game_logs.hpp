#pragma once

#include <atomic>
#include <vector>

#include "core/game/game_record.hpp"
#include "core/tournament/plan.hpp"
#include "players/player.hpp"

namespace amazons::host {

// Where that side's log is, if it was kept.
fs::path log_of(const fs::path& run_folder, const GameRecord& game, Side side);

// Saves players' stderr and transcripts under logs/: of a player's first games if it printed
// anything, of its forfeits, or of all if the plan says so. Threads may share one.
class GameLogs {
 public:
  GameLogs(fs::path folder, const Plan& plan)
      : folder_(std::move(folder)), plan_(plan), counts_(plan.entries.size()) {}

  // Returns the file, or an empty path.
  fs::path keep(const GameRecord& game, Side side, std::size_t entry, Player& player);

 private:
  struct Counts {
    std::atomic<int> games = 0;
    std::atomic<int> forfeits = 0;
  };
  fs::path folder_;
  const Plan& plan_;
  std::vector<Counts> counts_;
};

}  // namespace amazons::host
