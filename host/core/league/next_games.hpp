// Who plays next in the league.
#pragma once

#include <utility>
#include <vector>

#include "core/league/league_ratings.hpp"

namespace amazons::host {

// Up to `most` pairings, as indices into the players. Each is two games, one with each colour, and
// is played for the sake of its first player. There are fewer while more would rest on a guess, and
// none when all is settled. A member's later versions should come later among the players.
std::vector<std::pair<std::size_t, std::size_t>> next_pairings(
    const std::vector<LeaguePlayer>& players, const std::vector<LeagueRating>& ratings,
    const std::vector<Meeting>& meetings, std::size_t most, std::uint64_t seed);

}  // namespace amazons::host
