#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

namespace amazons::host {

// The games of two entries in one round, or a bye.
struct Pairing {
  std::size_t round = 0;
  std::size_t first = 0;  // White in the first game.
  std::optional<std::size_t> second = std::nullopt;
  std::size_t games = 0;  // Scheduled so far.
  std::array<std::size_t, 2> wins = {};
  std::array<std::size_t, 2> faults = {};

  bool finished() const { return wins[0] + wins[1] == games; }
};

using Pairings = std::vector<Pairing>;

}  // namespace amazons::host
