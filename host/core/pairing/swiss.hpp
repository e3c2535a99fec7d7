#pragma once

#include "core/pairing/pairing.hpp"

namespace amazons::host {

struct SwissScore {
  std::size_t points = 0;    // Games won. A bye counts as a whole pairing won.
  std::size_t buchholz = 0;  // The points of its opponents.
};

std::vector<SwissScore> swiss_scores(std::size_t entries, std::size_t games, const Pairings& past);

// Neighbours in the standings meet, with as few rematches and second byes as there can be. The
// bye goes as low in the standings as that allows.
Pairings pair_swiss_round(std::size_t entries, std::size_t games, const Pairings& past);

std::size_t default_swiss_rounds(std::size_t entries);

}  // namespace amazons::host
