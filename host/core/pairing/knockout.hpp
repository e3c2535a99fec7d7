#pragma once

#include "core/pairing/pairing.hpp"

namespace amazons::host {

inline constexpr std::size_t kMostExtraPairs = 5;

std::size_t knockout_rounds(std::size_t entries);

// Entries are seeded in their order, and the first ones get the byes. Empty after the final.
Pairings pair_knockout_round(std::size_t entries, std::size_t games, const Pairings& past);

// Nothing while it has games to play. One that is still tied after kMostExtraPairs goes to the
// entry with fewer forfeits, and then to the higher seed.
std::optional<std::size_t> knockout_winner(const Pairing& pairing, std::size_t games);

}  // namespace amazons::host
