#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/referee/move_request.hpp"
#include "os/clock.hpp"
#include "os/locked_file.hpp"

namespace amazons::host {

// Follows a search, on the searching thread. Any function may throw to abandon the search.
class SearchMonitor {
 public:
  virtual ~SearchMonitor() = default;
  // The player's time starts now.
  virtual void on_start() {}
  // True asks for an answer now. A player is free to ignore it.
  virtual bool should_stop() { return false; }
  virtual void report(const Info& /*info*/) {}
};

// Finding the CPU time of a player's children costs as much as a few quick moves. Where it only
// explains a result, a reading of this age will do.
inline constexpr Milliseconds kRoughCpuAge{250};

// Of the current game.
struct PlayerLogs {
  std::string errors = {};
  std::string transcript = {};
};

// Anything that chooses moves. Its own faults are thrown as Forfeit, and it can be asked again
// afterwards.
class Player {
 public:
  using FolderLocks = std::vector<std::shared_ptr<FolderLock>>;

  virtual ~Player() = default;

  // Comes before all else: starts its process, if it has one, and learns its identity.
  virtual void connect(SearchMonitor& /*monitor*/) {}
  virtual const Identity& identity() const = 0;
  // The value has passed checked_option.
  virtual void set_option(const OptionValue& /*option*/) {}
  virtual void new_game() = 0;

  // Asks for a move and times it. A fault of the player is in the reply, and is not thrown. If it
  // plays in a folder that other games use too, it first waits for that, off its clock.
  MoveReply ask(const MoveRequest& request, SearchMonitor& monitor);

  // Keeps those folders between moves too, for as long as the result lasts. `poll` is called while
  // it waits, and may throw.
  static FolderLocks lock_folders(const std::vector<Player*>& players,
                                  const std::function<void()>& poll);

  // Ends its process, if it has one. The next game or request starts a fresh one.
  virtual void discard() {}
  // Keeps it from using the CPU until it is next spoken to.
  virtual void pause() {}
  // Of its private files in the temporary folder.
  virtual std::uintmax_t bytes_in_scratch() const { return 0; }

  virtual PlayerLogs logs() { return {}; }
  // Since it was made. Its children's share may be that old. Nothing if it has no process of its
  // own.
  virtual std::optional<Duration> cpu_time(Duration /*most_age*/) { return std::nullopt; }

 protected:
  explicit Player(fs::path shared_folder = {}) : shared_folder_(std::move(shared_folder)) {}

  virtual BestMove choose(const MoveRequest& request, SearchMonitor& monitor) = 0;

  std::optional<Duration> cpu_of_turn();

  // What it has used so far, as to start or to get ready for a game, is not charged to a move.
  void forgive_cpu() { is_cpu_forgiven_ = true; }

 private:
  Instant begin_turn(ClockKind clock);

  Duration cpu_before_turn_{};
  Instant cpu_read_at_;
  bool was_slow_ = false;  // In its last turn.
  bool is_cpu_forgiven_ = true;
  fs::path shared_folder_;
  std::weak_ptr<FolderLock> lock_;
};

}  // namespace amazons::host
