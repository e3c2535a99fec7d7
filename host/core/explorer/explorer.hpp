// Which moves a collection of games has in a position, and how they scored. A position and its
// mirror images and rotations count as one, by whichever moves they were reached.
#pragma once

#include <cstdint>
#include <vector>

#include "core/game/game_record.hpp"

namespace amazons::host {

inline constexpr std::size_t kMostMovesExplored = 30'000'000;

struct ExploredMove {
  Move move;
  std::size_t games = 0;
  BySide<std::size_t> wins = {};  // The other games have no result.
};

class Explorer {
 public:
  // Only its main line counts. Throws InputError at the limit.
  void add(const GameRecord& record);
  // After the last game, and before the first question.
  void finish();

  std::size_t games() const { return games_; }
  // The most played first.
  std::vector<ExploredMove> moves_in(const Position& position) const;

 private:
  // A move in a game. Both it and its position are turned to their standard image.
  struct Sighting {
    std::uint64_t position;
    std::uint64_t move_and_result;

    friend auto operator<=>(const Sighting&, const Sighting&) = default;
  };

  // Parted by the position's key, so that no one list is long to grow or to sort.
  static constexpr std::size_t kShelves = 1024;

  std::vector<std::vector<Sighting>> shelves_ = std::vector<std::vector<Sighting>>(kShelves);
  std::size_t games_ = 0;
  std::size_t moves_ = 0;
};

}  // namespace amazons::host
