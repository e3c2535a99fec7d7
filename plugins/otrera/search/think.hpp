// Chooses one move: by counting if the sides are walled apart, by proof if one is in reach, and
// otherwise by search.
#pragma once

#include <amazons/bot.hpp>
#include <deque>

#include "search/levels.hpp"
#include "search/walker.hpp"

namespace otrera {

struct Settings {
  std::size_t threads = 1;
  std::size_t hash_bytes = std::size_t{64} << 20;
  Level level = kLevels.back();
  int lines = 1;
  bool solve = false;  // All the time goes to a proof.

  // The tree gets the rest.
  std::size_t solver_bytes() const { return solve ? hash_bytes / 8 * 7 : hash_bytes / 3; }
};

// What lasts from move to move.
struct Mind {
  Settings settings;
  Tree tree;
  std::deque<Walker> walkers = {};  // One for each thread.
  Filler filler = {};
};

// The tree and the walkers must be at the turn's position.
Move think(Mind& mind, amazons::Turn& turn);

}  // namespace otrera
