// The league's ratings: one fit of all its games, on the ladder's scale.
#pragma once

#include <optional>
#include <vector>

#include "core/game/game.hpp"
#include "core/ratings/bradley_terry.hpp"

namespace amazons::host {

// One for each bot that the league has ever had, and for each rung of the ladder.
struct LeaguePlayer {
  std::optional<std::size_t> rung = std::nullopt;  // Its index in ladder().
  std::size_t member = 0;                          // Any id. Unused for a rung.
  bool is_playing = true;        // False for a retired version, or one that must not be paired now.
  std::size_t recent_games = 0;  // That its member's bots have had in the last day.
};

struct LeagueRating {
  Rating rating = {};  // With no games, it is only the middle of the scale, with a vast error.
  std::size_t games = 0;
  double own_error = 0;  // Without that of the rungs, which its neighbours share.
  std::size_t rung_games = 0;
  std::size_t rung_games_owed = 0;  // Before it counts as tied to the scale.
};

// By player. On a start that has no ladder, `greedy` is 1000 and the other rungs are measured.
std::vector<LeagueRating> fit_league(const std::vector<LeaguePlayer>& players,
                                     const std::vector<Meeting>& meetings, const Position& start);

// Whether it needs no more games.
bool is_settled(const LeagueRating& rating);

// They are alike if the newer one is settled, and no difference shows.
enum class Comparison : std::uint8_t { too_early, stronger, weaker, alike };

Comparison compare(const LeagueRating& newer, const LeagueRating& older);

// A version is settled at either of these. With the rungs' error, the first makes 75.
inline constexpr double kSettledError = 63;
inline constexpr std::size_t kMostGamesToSettle = 200;

}  // namespace amazons::host
