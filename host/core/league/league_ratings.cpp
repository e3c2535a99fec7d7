#include "core/league/league_ratings.hpp"

#include <algorithm>

#include "core/ratings/ladder.hpp"

namespace amazons::host {

namespace {

// A version's prior is the same for all, so that its rating comes from its own games alone. It only
// keeps a sweep finite: a stronger one would pull the whole field towards the middle.
constexpr Prior kPriorOfVersion{.elo = 1600, .deviation = 2000};

constexpr std::size_t kRungGamesOfVersion = 20;
constexpr std::size_t kRungGamesOfFloatingRung = 300;

constexpr std::size_t kMostExactErrors = 1000;

// By rung, for a start that has no ladder. Only the rungs' games with each other count, so that no
// member can move the scale. In a joint fit, thousands of versions' slight biases would stretch it.
std::vector<Rating> measured_ladder(const std::vector<LeaguePlayer>& players,
                                    const std::vector<Meeting>& meetings) {
  std::vector<Prior> priors;
  for (const Rung& rung : ladder()) {
    priors.push_back({static_cast<double>(rung.typical_rating()),
                      rung.name == "greedy" ? 0 : kPriorOfVersion.deviation});
  }
  std::vector<Meeting> of_rungs;
  for (Meeting meeting : meetings) {
    const auto first = players.at(meeting.first).rung;
    const auto second = players.at(meeting.second).rung;
    if (!first || !second) continue;
    meeting.first = static_cast<std::uint32_t>(*first);
    meeting.second = static_cast<std::uint32_t>(*second);
    of_rungs.push_back(meeting);
  }
  return fit_ratings(priors, std::move(of_rungs), priors.size());
}

// The mean error of the rungs, by how much a game with each would tell at that rating.
double error_of_scale(double elo, const std::vector<Rating>& rungs) {
  double errors = 0;
  double weights = 0;
  for (const Rating& rung : rungs) {
    const double weight = score_of(elo - rung.elo) * score_of(rung.elo - elo);
    errors += weight * rung.error;
    weights += weight;
  }
  return weights > 0 ? errors / weights : 0;
}

}  // namespace

std::vector<LeagueRating> fit_league(const std::vector<LeaguePlayer>& players,
                                     const std::vector<Meeting>& meetings, const Position& start) {
  const auto fixed = ladder_ratings(start);
  std::vector<Rating> rungs;
  if (fixed) {
    for (const double elo : *fixed) rungs.push_back({elo, 0});
  } else {
    rungs = measured_ladder(players, meetings);
  }
  std::vector<Prior> priors;
  priors.reserve(players.size());
  for (const LeaguePlayer& player : players)
    priors.push_back(player.rung ? Prior{rungs.at(*player.rung).elo, 0} : kPriorOfVersion);
  const std::vector<Rating> fitted = fit_ratings(priors, meetings, kMostExactErrors);

  std::vector<LeagueRating> ratings(players.size());
  for (const Meeting& meeting : meetings) {
    if (meeting.first == meeting.second) continue;
    for (const auto& [own, other] :
         {std::pair(meeting.first, meeting.second), std::pair(meeting.second, meeting.first)}) {
      ratings[own].games += meeting.games();
      if (players[other].rung) ratings[own].rung_games += meeting.games();
    }
  }
  std::size_t rungs_playing = 0;
  std::vector<Rating> rungs_met;
  for (std::size_t i = 0; i < players.size(); ++i) {
    if (!players[i].rung) continue;
    if (players[i].is_playing) ++rungs_playing;
    if (ratings[i].games > 0) rungs_met.push_back(rungs[*players[i].rung]);
  }
  for (std::size_t i = 0; i < players.size(); ++i) {
    LeagueRating& rating = ratings[i];
    const auto [elo, error] = fitted[i];
    std::size_t due = 0;
    if (players[i].rung) {
      rating.rating = rungs[*players[i].rung];
      if (!fixed && rungs_playing > 1) due = kRungGamesOfFloatingRung;
    } else {
      rating.rating = {elo, std::hypot(error, kErrorOfRungs, error_of_scale(elo, rungs_met))};
      rating.own_error = error;
      if (rungs_playing > 0) due = kRungGamesOfVersion;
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
  const bool is_final = is_settled(newer);  // The older one plays no more.
  const double bar =
      std::hypot(newer.own_error, older.own_error) * (is_final ? 1 : 3 / kDeviationsFor95);
  const double gain = newer.rating.elo - older.rating.elo;
  if (std::abs(gain) > bar) return gain > 0 ? Comparison::stronger : Comparison::weaker;
  return is_final ? Comparison::alike : Comparison::too_early;
}

}  // namespace amazons::host
