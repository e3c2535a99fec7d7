#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/game.hpp"
#include "base/outcome.hpp"
#include "base/time.hpp"

namespace amazons::host {

// Empty for a move that no player chose, such as one of the opening.
struct MoveNote {
  std::optional<Duration> time = std::nullopt;
  std::optional<Score> score = std::nullopt;
};

inline constexpr std::size_t kMostGamesInFile = 200'000;

struct GameRecord {
  std::size_t id = 0;
  BySide<std::string> names = {};
  Game game = Game();
  std::vector<MoveNote> notes = {};  // One for each move.
  std::optional<Outcome> outcome = std::nullopt;
  BySide<std::optional<Duration>> cpu = {};
  std::optional<std::size_t> round = std::nullopt;  // From 0; in JSON, from 1.
  std::size_t revision = 0;                         // Of its run's plan.
};

}  // namespace amazons::host
