// A league of bots with known strengths, for the tests and the benchmark.
#pragma once

#include <algorithm>
#include <amazons/fen.hpp>
#include <amazons/random.hpp>
#include <functional>
#include <limits>
#include <map>

#include "core/league/next_games.hpp"
#include "core/ratings/ladder.hpp"

namespace amazons::test {

inline constexpr std::string_view kStartWithoutLadder = "1q1q1/q3q/5/Q3Q/1Q1Q1 w";

class SimulatedLeague {
 public:
  using Pairs = std::vector<std::pair<std::size_t, std::size_t>>;

  // The rungs come first. On a start with no ladder, their true steps are 0.7 of those on 8x8.
  explicit SimulatedLeague(std::uint64_t seed, std::string_view board = "10x10")
      : random(seed),
        start(board.ends_with(" w") ? parse_fen(board) : host::named_start(board).value()) {
    const auto fixed = host::ladder_ratings(start);
    for (const host::Rung& rung : host::ladder()) {
      truths.push_back(fixed ? (*fixed)[players.size()] : 300 + 0.7 * rung.typical_rating());
      players.push_back({.rung = players.size()});
    }
  }

  double between(double low, double high) {
    return low + (high - low) * std::ldexp(static_cast<double>(random.next() >> 11), -53);
  }

  // It retires the member's last version.
  std::size_t upload(std::size_t member, double truth) {
    for (host::LeaguePlayer& player : players) {
      if (!player.rung && player.member == member) player.is_playing = false;
    }
    players.push_back({.member = member});
    truths.push_back(truth);
    return players.size() - 1;
  }

  void play(std::size_t first, std::size_t second, int games = 2) {
    const auto [place, is_new] = places_.try_emplace({first, second}, meetings.size());
    if (is_new)
      meetings.push_back({static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(second)});
    host::Meeting& meeting = meetings[place->second];
    for (int game = 0; game < games; ++game) {
      ++(between(0, 1) < chance(first, second) ? meeting.first_wins : meeting.second_wins);
      if (meeting.distinct_games < most_distinct) ++meeting.distinct_games;
      for (const std::size_t i : {first, second}) {
        if (!players[i].rung) ++games_today[players[i].member];
      }
    }
  }

  void refit() { ratings = host::fit_league(players, meetings, start); }

  Pairs play_batch(std::size_t most) {
    if (ratings.size() != players.size()) refit();
    for (host::LeaguePlayer& player : players)
      player.recent_games = player.rung ? 0 : games_today[player.member];
    const Pairs pairs = host::next_pairings(players, ratings, meetings, most, random.next());
    for (const auto& [first, second] : pairs) play(first, second);
    refit();
    return pairs;
  }

  // False if it is still playing after so many batches.
  bool settle(std::size_t most, int batches = 2000) {
    while (batches-- > 0) {
      if (play_batch(most).empty()) return true;
    }
    return false;
  }

  double miss(std::size_t i) const { return ratings[i].rating.elo - truths[i]; }

  Random random;
  Position start;
  std::vector<host::LeaguePlayer> players;
  std::vector<double> truths;
  std::vector<host::Meeting> meetings;
  std::vector<host::LeagueRating> ratings;
  std::map<std::size_t, std::size_t> games_today;                           // By member.
  std::uint32_t most_distinct = std::numeric_limits<std::uint32_t>::max();  // In a meeting.

  // That the first wins a game.
  std::function<double(std::size_t, std::size_t)> chance = [this](std::size_t a, std::size_t b) {
    return host::score_of(truths[a] - truths[b]);
  };

 private:
  std::map<std::pair<std::size_t, std::size_t>, std::size_t> places_;
};

// How one version fared.
struct Course {
  host::Rating at_60 = {};       // As last shown with at most 60 games, less its true strength.
  host::Rating at_rest = {};     // Likewise, when it was first settled.
  std::size_t games_to_100 = 0;  // Until its stated error was first at most 100.
  std::size_t games_to_rest = 0;
};

// Members join and upload at random moments, with first versions from -300 to 3300. A later one is
// from 150 weaker to 250 stronger, but one in ten is a new start. Each version is played until it
// is settled, so that none escapes the count.
inline std::vector<Course> play_season(SimulatedLeague& league, std::size_t members,
                                       std::size_t versions, std::size_t most) {
  const std::size_t rungs = league.players.size();
  // The ladder is as wrong as its error allows, and neighbours err alike, so that it cannot average
  // out.
  const double phase = league.between(0, 2 * std::numbers::pi);
  for (double& truth : league.truths) {
    truth += std::numbers::sqrt2 * host::kErrorOfRungs / host::kDeviationsFor95 *
             std::sin(phase + truth / 500);
  }
  std::vector<Course> courses;
  std::vector<std::size_t> latest(members);
  for (bool is_busy = true; is_busy || courses.size() < versions;) {
    // About as many as the games can settle.
    for (std::size_t tries = most; tries > 0 && courses.size() < versions; --tries) {
      if (league.random.below(60) != 0) continue;
      const std::size_t member = league.random.below(members);
      const std::size_t last = latest[member];
      if (last != 0 && courses[last - rungs].games_to_rest == 0) continue;
      const double truth = last == 0 || league.random.below(10) == 0
                               ? league.between(-300, 3300)
                               : league.truths[last] + league.between(-150, 250);
      latest[member] = league.upload(member, std::clamp(truth, -400.0, 3700.0));
      courses.emplace_back();
      if (courses.size() % members == 0) league.games_today.clear();
    }
    is_busy = !league.play_batch(most).empty();
    for (std::size_t i = 0; i < courses.size(); ++i) {
      Course& course = courses[i];
      const host::LeagueRating& now = league.ratings[rungs + i];
      const host::Rating shown{league.miss(rungs + i), now.rating.error};
      if (now.games <= 60) course.at_60 = shown;
      if (course.games_to_100 == 0 && shown.error <= 100) course.games_to_100 = now.games;
      if (course.games_to_rest != 0 || !host::is_settled(now)) continue;
      course.at_rest = shown;
      course.games_to_rest = now.games;
    }
  }
  return courses;
}

template <class Measure>
double mean_of(const std::vector<Course>& courses, Measure measure) {
  double sum = 0;
  for (const Course& course : courses) sum += static_cast<double>(std::invoke(measure, course));
  return sum / static_cast<double>(courses.size());
}

inline bool holds_truth(const host::Rating& shown) { return std::abs(shown.elo) <= shown.error; }

}  // namespace amazons::test
