// Chooses one move: by counting if the sides are separated, by the solver if a proof is likely to
// finish in time, and otherwise by tree search.
#pragma once

#include <amazons/bot.hpp>
#include <deque>

#include "search/levels.hpp"
#include "search/search_worker.hpp"
#include "search/solving.hpp"

namespace otrera {

struct Settings {
  std::size_t threads = 1;
  std::size_t hash_bytes = std::size_t{64} << 20;
  Level level = kLevels.back();
  int rating = 0;  // If it is not 0, it sets the level for each move.
  int lines = 1;
  bool shows_regions = false;
  bool solve = false;  // Gives all the time to the solver.
  SolveSettings solving = {};
  std::shared_ptr<const Nets> own_nets = nullptr;  // The user's, for every board and level.

  const Nets& nets(BoardKind kind) const {
    if (own_nets) return *own_nets;
    return level.is_full_strength() ? best_nets(kind) : level_nets();
  }
  const SearchConstants& constants() const {
    return level.is_full_strength() ? kLongSearch : kShortSearch;
  }

  // The solver's part of the hash. The tree gets the rest.
  std::size_t solver_bytes() const { return solve ? hash_bytes / 8 * 7 : hash_bytes / 3; }
  std::size_t tree_bytes() const { return hash_bytes - solver_bytes(); }
};

// The state that is kept from one move to the next.
struct SearchState {
  Settings settings;
  Tree tree;
  std::optional<History> history = {};    // The lower levels have none, and so keep their strength.
  std::deque<SearchWorker> workers = {};  // One for each thread.
  Filler filler = {};
  std::vector<Move> search_moves = {};  // Of the latest turn.
};

// The tree's root and the workers must already be at the turn's position.
Move search_best_move(SearchState& state, amazons::Turn& turn);

}  // namespace otrera
