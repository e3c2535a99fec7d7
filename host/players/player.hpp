#pragma once

#include <optional>
#include <string>

#include "core/base/time.hpp"
#include "core/game/game.hpp"
#include "core/game/outcome.hpp"
#include "core/protocol/messages.hpp"

namespace amazons::host {

// Follows a search, on the searching thread. Either function may throw to abandon the search.
class SearchMonitor {
 public:
  virtual ~SearchMonitor() = default;
  // True asks for an answer now. A player is free to ignore it.
  virtual bool should_stop() { return false; }
  virtual void report(const Info& /*info*/) {}
};

struct MoveRequest {
  const Game& game;  // The side to move has a move.
  SearchLimits search;
  Duration allowed = kForever;  // After this the player is not waited for.
};

struct BestMove {
  std::optional<Move> move = std::nullopt;  // Nothing resigns. Not checked against the rules.
  std::optional<Score> score = std::nullopt;
};

// Of the current game.
struct PlayerLogs {
  std::string errors = {};
  std::string transcript = {};
};

// Anything that chooses moves. Its own faults are thrown as Forfeit, and it can be asked again
// afterwards.
class Player {
 public:
  virtual ~Player() = default;

  // Comes before all else: starts its process, if it has one, and learns its identity.
  virtual void connect(SearchMonitor& /*monitor*/) {}
  virtual const Identity& identity() const = 0;
  // The value has passed checked_option.
  virtual void set_option(const OptionValue& /*option*/) {}
  virtual void new_game() = 0;
  virtual BestMove choose(const MoveRequest& request, SearchMonitor& monitor) = 0;

  // Ends its process, if it has one. The next game or question starts a fresh one.
  virtual void discard() {}
  // Keeps it from using the CPU until it is next spoken to.
  virtual void pause() {}
  virtual PlayerLogs logs() { return {}; }
  // Since it was made. Nothing if it has no process of its own.
  virtual std::optional<Duration> cpu_time() { return std::nullopt; }
};

}  // namespace amazons::host
