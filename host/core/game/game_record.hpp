#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/game/game_tree.hpp"
#include "core/game/outcome.hpp"

namespace amazons::host {

inline constexpr std::size_t kNoId = SIZE_MAX;

// Of a game on the board. What each side has left follows from the times of the moves.
struct RecordedClock {
  std::string tc;
  Duration turn{};  // Spent since the last move.
};

// Text that is not known is empty.
struct GameRecord {
  std::size_t id = 0;
  BySide<std::string> names = {};
  GameTree tree = GameTree();
  std::optional<Outcome> outcome = std::nullopt;
  BySide<std::optional<Duration>> cpu = {};
  std::optional<std::size_t> round = std::nullopt;  // From 0; in files, from 1.
  std::size_t revision = 0;                         // Of its run's plan.
  std::string event = {};
  std::string date = {};  // 2024-08-03.
  std::optional<RecordedClock> clock = std::nullopt;
  std::vector<Tag> tags = {};  // What the fields above cannot hold, by PGN's names.

  const Game& game() const { return tree.main_line(); }
  std::size_t length() const { return game().moves().size(); }

  // For readers. An illegal move throws InputError.
  static GameRecord from(const Position& start) {
    return {.id = kNoId, .tree = GameTree(Game(start))};
  }
  void add_move(Move move);
};

}  // namespace amazons::host
