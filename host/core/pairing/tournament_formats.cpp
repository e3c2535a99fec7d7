// The table of tournament formats. Each is defined in a file of its own.
#include "core/pairing/tournament_format.hpp"

namespace amazons::host {

const TournamentFormat& gauntlet_format();
const TournamentFormat& swiss_format();
const TournamentFormat& knockout_format();

std::vector<const TournamentFormat*> tournament_formats() {
  return {
      &match_format(),        //
      &round_robin_format(),  //
      &gauntlet_format(),     //
      &swiss_format(),        //
      &knockout_format(),     //
      &grading_format(),      //
      &rating_format(),       //
      &tuning_format(),       //
      &batch_format(),        //
  };
}

const TournamentFormat* find_format(std::string_view name) {
  for (const TournamentFormat* const format : tournament_formats()) {
    if (format->name == name) return format;
  }
  return nullptr;
}

}  // namespace amazons::host
