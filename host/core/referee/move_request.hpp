// What a player is asked, and what comes of it.
#pragma once

#include <optional>

#include "core/base/time.hpp"
#include "core/game/game.hpp"
#include "core/game/outcome.hpp"
#include "core/protocol/messages.hpp"

namespace amazons::host {

struct MoveRequest {
  const Game& game;  // The side to move has a move.
  SearchLimits search;
  Duration allowed = kForever;  // After this the player is not waited for.
};

struct BestMove {
  std::optional<Move> move = std::nullopt;  // Nothing resigns. Not checked against the rules.
  std::optional<Score> score = std::nullopt;
};

struct MoveReply {
  BestMove answer = {};
  std::optional<Forfeit> forfeit = std::nullopt;
  Duration used = {};
};

}  // namespace amazons::host
