// After the deadline: the final among the frozen versions, and their marks. Each is an ordinary
// run.
#pragma once

#include "league/venue.hpp"

namespace amazons::host {

// Plays what is left of both, and writes their reports. False while an upload has yet to be tried.
bool play_final(League& league, Database& database, const Venue& venue);

// The organiser may have moved its folders away, to have it played anew.
void forget_final_if_gone(Database& database, const fs::path& league);

// The ranks, best first. Null until the final is over.
nlohmann::json final_standings(Database& database, const Viewer& viewer);

}  // namespace amazons::host
