// The one fit of ratings to games, for tournaments and for the league.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/ratings/elo.hpp"

namespace amazons::host {

// Games between two players. A pair may come more than once, in either order. Copies of a game are
// no further evidence, so a pair's games are worth only as many as are distinct.
struct Meeting {
  std::uint32_t first = 0;
  std::uint32_t second = 0;
  std::uint32_t first_wins = 0;
  std::uint32_t second_wins = 0;
  std::uint32_t distinct_games = 0;

  std::size_t games() const { return std::size_t{first_wins} + second_wins; }
};

// A normal belief about a rating, before any game. With no deviation, the rating is fixed.
struct Prior {
  double elo = 0;
  double deviation = 0;
};

// The likeliest ratings, one for each prior. Exact errors take cubic time, so with more than
// `most_exact` players they are estimated.
std::vector<Rating> fit_ratings(const std::vector<Prior>& priors, std::vector<Meeting> meetings,
                                std::size_t most_exact);

// The fit under a weak prior, which keeps sweeps and unconnected players finite. The ratings
// average zero, and an error is that of the distance from the average.
std::vector<Rating> bradley_terry(std::size_t players, std::vector<Meeting> meetings);

}  // namespace amazons::host
