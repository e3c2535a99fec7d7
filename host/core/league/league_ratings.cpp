#include "core/league/league_ratings.hpp"

#include <algorithm>
#include <stdexcept>

#include "core/ratings/ladder.hpp"

namespace amazons::host {

namespace {

// A version's prior is the same for all, so that its rating comes from its own games alone. It only
// keeps a sweep finite: a stronger one would pull the whole field towards the middle.
constexpr Prior kPriorOfVersion{.elo = 1600, .deviation = 2000};
constexpr double kDeviationOfFloatingRung = 1000;

constexpr std::size_t kRungGamesOfVersion = 20;
constexpr std::size_t kRungGamesOfFloatingRung = 300;

constexpr std::size_t kMostExactErrors = 1000;

Prior prior_of(const LeaguePlayer& player, const std::optional<std::vector<double>>& fixed) {
  if (!player.rung) return kPriorOfVersion;
  if (*player.rung >= ladder().size()) throw std::out_of_range("the ladder has no such rung");
  if (fixed) return {(*fixed)[*player.rung], 0};
  const Rung& rung = ladder()[*player.rung];
  return {static_cast<double>(rung.ratings.back()),
          rung.name == "greedy" ? 0 : kDeviationOfFloatingRung};
}

}  // namespace

std::vector<LeagueRating> fit_league(const std::vector<LeaguePlayer>& players,
                                     const std::vector<Meeting>& meetings, const Position& start) {
  const auto fixed = ladder_ratings(start);
  std::vector<Prior> priors;
  priors.reserve(players.size());
  for (const LeaguePlayer& player : players) priors.push_back(prior_of(player, fixed));
  const std::vector<FittedRating> fitted = fit_ratings(priors, meetings, kMostExactErrors);

  std::vector<LeagueRating> ratings(players.size());
  for (const Meeting& meeting : meetings) {
    if (meeting.first == meeting.second) continue;
    for (const auto& [own, other] :
         {std::pair(meeting.first, meeting.second), std::pair(meeting.second, meeting.first)}) {
      ratings[own].games += meeting.games();
      if (players[other].rung) ratings[own].rung_games += meeting.games();
    }
  }
  const auto rungs_playing = std::ranges::count_if(
      players, [](const LeaguePlayer& player) { return player.rung && player.is_playing; });
  for (std::size_t i = 0; i < players.size(); ++i) {
    LeagueRating& rating = ratings[i];
    rating.rating = fitted[i].rating;
    rating.own_error = fitted[i].own_error;
    std::size_t due = 0;
    if (!players[i].rung) {
      rating.rating.error = std::hypot(rating.rating.error, kErrorOfRungs);
      if (rungs_playing > 0) due = kRungGamesOfVersion;
    } else if (!fixed && rungs_playing > 1) {
      due = kRungGamesOfFloatingRung;
    }
    rating.rung_games_owed = due - std::min(due, rating.rung_games);
  }
  return ratings;
}

// One that wins, loses or repeats every game never gets a small error, so games have a limit.
bool is_settled(const LeagueRating& rating) {
  return rating.rung_games_owed == 0 &&
         (rating.own_error <= kSettledError || rating.games >= kMostGamesToSettle);
}

Comparison compare(const LeagueRating& newer, const LeagueRating& older) {
  if (newer.games == 0 || older.games == 0) return Comparison::too_early;
  // A member looks again after every batch, and by chance one of those looks would pass 95%. So a
  // verdict before the end needs three deviations.
  const bool is_final = is_settled(newer) && is_settled(older);
  const double bar =
      std::hypot(newer.own_error, older.own_error) * (is_final ? 1 : 3 / kDeviationsFor95);
  const double gain = newer.rating.elo - older.rating.elo;
  if (std::abs(gain) > bar) return gain > 0 ? Comparison::stronger : Comparison::weaker;
  return is_final ? Comparison::alike : Comparison::too_early;
}

}  // namespace amazons::host
