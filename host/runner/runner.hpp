#pragma once

#include <optional>

#include "runner/journal/journal_writer.hpp"
#include "runner/worker.hpp"

namespace amazons::host {

class RunObserver {
 public:
  virtual ~RunObserver() = default;

  // At the start and after each move, on the game's own thread and off the players' clocks.
  virtual void on_position(const ScheduledGame& scheduled, const Game& game) = 0;

  // These two are called one at a time, and may read the run. The tick comes ten times a second.
  virtual void on_game(const PlayedGame& game) = 0;
  virtual void on_tick() = 0;

  // How many cores other work needs at present. As many games are broken off, and played anew
  // later. It is asked often, from any thread.
  virtual std::size_t cores_wanted() { return 0; }
};

struct Workload {
  std::size_t concurrency = 1;
  std::optional<std::size_t> shard = std::nullopt;
};

// Plays the games that the run still needs. Whatever it throws, each finished game is recorded and
// no unfinished one is.
void play_run(Run& run, JournalWriter& journal, const AdmittedBots& players,
              const Workload& workload, RunObserver& observer);

}  // namespace amazons::host
