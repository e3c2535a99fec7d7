#pragma once

#include <string>
#include <vector>

#include "core/tournament/plan.hpp"
#include "players/find/catalog.hpp"

namespace amazons::host {

struct EntryChanges {
  std::vector<std::string> add;      // Players.
  std::vector<std::string> replace;  // Players, each with the name of an entry; or just such names.
  std::vector<std::string> drop;     // Names.
  bool accept_changes = false;       // Bots whose files have changed go on, and keep their games.

  bool changes_games() const { return !add.empty() || !replace.empty() || !drop.empty(); }
  bool empty() const { return !changes_games() && !accept_changes; }
};

// Makes the plan's next revision, in which only the games of those entries change. Throws
// InputError.
void apply_changes(Plan& plan, const EntryChanges& changes, const Catalog& catalog);

}  // namespace amazons::host
