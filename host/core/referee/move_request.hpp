// What a player is asked, and what comes of it.
#pragma once

#include <fmt/format.h>

#include <optional>

#include "core/base/time.hpp"
#include "core/game/game.hpp"
#include "core/game/outcome.hpp"
#include "core/protocol/messages.hpp"
#include "core/referee/player_limits.hpp"

namespace amazons::host {

struct MoveRequest {
  const Game& game;  // The side to move has a move.
  SearchLimits search;
  Duration allowed = kForever;  // After this the player is not waited for.
  ClockKind clock = ClockKind::wall;
  std::vector<Move> search_moves = {};  // If there are any, the answer must be one of them.
};

struct BestMove {
  std::optional<Move> move = std::nullopt;  // Nothing resigns. Not checked against the rules.
  std::optional<Score> score = std::nullopt;
  bool kept_running = false;  // Its kind is started anew for each move, but this time it was not.
};

struct MoveReply {
  BestMove answer = {};
  std::optional<Forfeit> forfeit = std::nullopt;
  Duration used = {};                          // By the request's clock.
  std::optional<Duration> cpu = std::nullopt;  // Only of a late reply, and only if it is known.
};

// For the detail of a forfeit on time.
inline std::string describe_cpu(const std::optional<Duration>& cpu) {
  return cpu ? fmt::format(" It had used {} ms of CPU.", whole_ms(*cpu)) : "";
}

}  // namespace amazons::host
