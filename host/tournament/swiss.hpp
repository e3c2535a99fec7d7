#pragma once

#include "tournament/meeting.hpp"

namespace amazons::host {

struct SwissScore {
  std::size_t points = 0;    // Games won. A bye counts as a whole meeting won.
  std::size_t buchholz = 0;  // The points of its opponents.
};

std::vector<SwissScore> swiss_scores(std::size_t entries, std::size_t games, const Meetings& past);

// Neighbours in the standings meet, with as few rematches and second byes as there can be. The
// bye goes as low in the standings as that allows.
Meetings pair_swiss_round(std::size_t entries, std::size_t games, const Meetings& past);

std::size_t default_swiss_rounds(std::size_t entries);

}  // namespace amazons::host
