// An entry keeps every version that it has had, and each version keeps its games.
#pragma once

#include "core/tournament/run.hpp"

namespace amazons::host {

struct EntryTally {
  std::size_t wins = 0;
  std::size_t losses = 0;
  std::optional<double> points = std::nullopt;
};

// By entry.
std::vector<EntryTally> tallies_of(const Run& run);

// Gives an entry of the plan's new revision that version. One that it has had before gets its games
// back, but for the present one, whose games are played again. `tally` is that one's.
void change_version(Plan& plan, std::size_t entry, Entry fresh, const EntryTally& tally);

}  // namespace amazons::host
