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

  bool refresh = false;
  std::optional<fs::path> class_to_refresh = std::nullopt;  // In place of the run's own.

  std::optional<std::size_t> games = std::nullopt;  // As --games, to which the run is played on.
  bool logs_all = false;

  // What is found once the plan is read.
  bool relabels = false;          // The plan has changed in a way that voids no game.
  std::vector<Entry> fresh = {};  // Each is added, or takes the place of the entry of its name.

  bool changes_games() const {
    return !add.empty() || !replace.empty() || !drop.empty() || !fresh.empty();
  }
  bool empty() const { return !changes_games() && !accept_changes && !relabels; }
};

// Its own path counts before the name that it gives itself. Null if there is none.
Entry* entry_replaced_by(Plan& plan, const Entry& fresh);

// Makes the plan's next revision, in which only the games of those entries change. Throws
// InputError.
void apply_changes(Plan& plan, const EntryChanges& changes, const Catalog& catalog);

}  // namespace amazons::host
