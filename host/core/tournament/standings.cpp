#include "core/tournament/standings.hpp"
#include "core/ratings/bradley_terry.hpp"
#include "core/ratings/ladder.hpp"

#include <algorithm>
#include <amazons/random.hpp>
#include <tuple>

namespace amazons::host {

namespace {

constexpr double kEloOfUnrated = 800;  // Below the lowest that is rated.

// By entry.
std::vector<Standing> count_games(const Run& run) {
  std::vector<Standing> players;
  for (const Entry& entry : run.plan().entries) players.push_back({players.size(), entry.name});
  run.results().for_each([&](std::size_t, const Result& result) {
    ++players[result.winning_entry()].wins;
    ++players[result.losing_entry()].losses;
    ++players[result.losing_entry()].losses_by_reason[static_cast<std::size_t>(result.reason)];
    for (const Side side : kSides) {
      Standing& player = players[result.entries[side]];
      player.moves += result.moves[side];
      player.time_ms += result.time_ms[side];
      player.cpu_ms += result.cpu_ms[side];
      if (is_fault(result.reason) || result.reason == Reason::resign) continue;
      player.clean_time_ms += result.time_ms[side] + result.moves[side];  // Each was rounded.
      player.clean_cpu_ms += result.cpu_ms[side];
    }
  });
  return players;
}

// By id: true for a game that is no copy of an earlier one.
using GameSet = std::vector<bool>;

GameSet distinct_games_of(const Run& run) {
  // A hash table of ids, by their digests. A std::unordered_set would take six times the memory.
  constexpr std::uint32_t kFree = -1;
  const Results& results = run.results();
  std::vector<std::uint32_t> firsts(results.count() + results.count() / 3 + 1, kFree);
  GameSet distinct;
  results.for_each([&](std::size_t id, const Result& result) {
    std::size_t slot = Random(result.digest).below(firsts.size());
    while (firsts[slot] != kFree && results.find(firsts[slot])->digest != result.digest)
      slot = (slot + 1) % firsts.size();
    distinct.resize(id);
    distinct.push_back(firsts[slot] == kFree);
    if (distinct.back()) firsts[slot] = static_cast<std::uint32_t>(id);
  });
  return distinct;
}

// Calls `visit` for each game among these players, with its id and the places of its winner and
// loser.
template <class Visit>
void for_each_game_among(const Run& run, const std::vector<Standing>& players, Visit visit) {
  std::vector<std::optional<std::uint32_t>> place(run.plan().entries.size());
  for (std::uint32_t i = 0; i < players.size(); ++i) place[players[i].entry] = i;
  run.results().for_each([&](std::size_t id, const Result& result) {
    const auto winner = place[result.winning_entry()];
    const auto loser = place[result.losing_entry()];
    if (winner && loser) visit(id, *winner, *loser);
  });
}

WinTable win_table(const Run& run, const std::vector<Standing>& players) {
  WinTable wins(players.size(), std::vector<std::uint32_t>(players.size()));
  for_each_game_among(run, players, [&](std::size_t, std::uint32_t winner, std::uint32_t loser) {
    ++wins[winner][loser];
  });
  return wins;
}

std::vector<Meeting> meetings_among(const Run& run, const std::vector<Standing>& players,
                                    const GameSet& distinct) {
  std::vector<Meeting> meetings;
  for_each_game_among(run, players, [&](std::size_t id, std::uint32_t winner, std::uint32_t loser) {
    // A pairing's games follow each other, so there are far fewer meetings than games.
    const auto [first, second] = std::minmax(winner, loser);
    if (meetings.empty() || meetings.back().first != first || meetings.back().second != second)
      meetings.push_back({first, second});
    ++(winner == first ? meetings.back().first_wins : meetings.back().second_wins);
    if (distinct[id]) ++meetings.back().distinct_games;
  });
  return meetings;
}

HeadToHead head_to_head(const Run& run, const std::vector<Standing>& two, const GameSet& distinct) {
  HeadToHead match;
  run.results().for_each([&](std::size_t id, const Result& result) {
    const Result* const partner = run.results().find(id + 1);
    if (partner == nullptr) return;
    const ScheduledGame scheduled = run.schedule().at(id);
    const ScheduledGame next = run.schedule().at(id + 1);
    if (next.opening != scheduled.opening || next.round != scheduled.round) return;
    ++match.pairs[std::ranges::count(std::array{&result, partner}, two[0].entry,
                                     &Result::winning_entry)];
  });
  const auto evidence = static_cast<double>(std::count(distinct.begin(), distinct.end(), true));
  const double weight =
      distinct.empty() ? 1 : evidence / static_cast<double>(run.results().count());
  match.difference = elo_difference(two[0].wins, two[0].losses, match.pairs, weight);
  if (!two[0].is_rated || !two[1].is_rated)
    match.difference = {two[0].rating.elo - two[1].rating.elo, kEloOfUnrated};
  return match;
}

// A win against an entry that cannot start says nothing of the winner, so the others are rated
// among themselves.
void rate(const Run& run, const GameSet& distinct, std::vector<Standing>& players) {
  std::vector<Standing> rated;
  std::ranges::copy_if(players, std::back_inserter(rated), &Standing::is_rated);
  const auto ratings = bradley_terry(rated.size(), meetings_among(run, rated, distinct));
  Rating below_all{.elo = 0, .error = kEloOfUnrated};
  for (const Rating& rating : ratings) below_all.elo = std::min(below_all.elo, rating.elo);
  below_all.elo -= kEloOfUnrated;
  auto next = ratings.begin();
  for (Standing& player : players) player.rating = player.is_rated ? *next++ : below_all;
}

// The rungs keep their ratings, and those that have not played are left out.
void rate_on_ladder(const Run& run, Standings& standings) {
  const std::vector<double>& rungs = run.plan().rungs;
  std::vector<Standing>& players = standings.players;
  const double weight = static_cast<double>(standings.distinct_games) /
                        static_cast<double>(std::max<std::size_t>(run.results().count(), 1));
  RatingEstimate estimate(rungs);
  for (std::size_t i = 0; i < rungs.size(); ++i) {
    players[i].rating = {rungs[i], 0};
    estimate.add(rungs[i], players[i].losses, players[i].wins, weight);
  }
  standings.on_ladder = players.back().rating = estimate.rating();
  std::erase_if(players, [&](const Standing& player) {
    return player.entry < rungs.size() && player.wins + player.losses == 0;
  });
}

void rank(const Plan& plan, std::vector<Standing>& players) {
  const auto merit = [&](const Standing& player) {
    // An entry that starts but never moves can win against another such. That earns no place.
    if (!player.is_rated || (player.moves == 0 && !plan.entries[player.entry].problem.empty())) {
      return std::tuple(false, RankScores{}, 0LL);
    }
    const bool by_rating = plan.format->has_fixed_pairings || !plan.rungs.empty();
    return std::tuple(true, player.scores, by_rating ? std::llround(player.rating.elo * 100) : 0);
  };
  std::vector<std::tuple<bool, RankScores, long long>> merits(players.size());
  std::ranges::transform(players, merits.begin(), merit);
  std::ranges::sort(merits);
  for (Standing& player : players)
    player.rank += merits.end() - std::ranges::upper_bound(merits, merit(player));
  std::ranges::stable_sort(players, {}, [](const Standing& player) {
    return std::pair(player.rank, -std::llround(player.rating.elo * 100));
  });
}

}  // namespace

std::size_t Standing::forfeits() const {
  std::size_t count = 0;
  for (const Reason fault : kFaults) count += losses_by(fault);
  return count;
}

double Standing::score_percent() const {
  return wins == 0 ? 0 : 100 * static_cast<double>(wins) / static_cast<double>(wins + losses);
}

double Standing::per_move(std::uint64_t total) const {
  return moves == 0 ? 0 : static_cast<double>(total) / static_cast<double>(moves);
}

std::optional<double> Standing::cores() const {
  constexpr double kClearlyMore = 1.3;
  constexpr std::uint64_t kNoiseMs = 100;  // A child's CPU time is counted in coarse steps.
  const double ratio = static_cast<double>(clean_cpu_ms) / static_cast<double>(clean_time_ms + 1);
  if (ratio < kClearlyMore || clean_cpu_ms < clean_time_ms + kNoiseMs) return std::nullopt;
  return ratio;
}

Standings standings_of(const Run& run) {
  Standings standings{count_games(run), {}, {}, run.schedule().pairings(run.results())};
  auto& players = standings.players;
  for (Standing& player : players)
    player.is_rated = run.plan().entries[player.entry].can_start || player.moves > 0;
  for (Pairing& pairing : standings.pairings) {
    if (!pairing.second) pairing.is_void = !players[pairing.first].is_rated;
  }
  const auto scores = run.plan().format->scores(run.plan().size(), standings.pairings);
  for (Standing& player : players) player.scores = scores[player.entry];
  const GameSet distinct = distinct_games_of(run);
  standings.distinct_games = std::count(distinct.begin(), distinct.end(), true);
  std::erase_if(players,
                [&](const Standing& player) { return run.plan().entries[player.entry].dropped; });
  if (!run.plan().rungs.empty()) {
    rate_on_ladder(run, standings);
  } else if (players.size() == 2 && players[0].is_rated && players[1].is_rated) {
    // For two, the Bradley-Terry fit is half the difference, and pairs give the better error.
    const auto [elo, error] = head_to_head(run, players, distinct).difference;
    players[0].rating = {elo / 2, error / 2};
    players[1].rating = {0 - elo / 2, error / 2};
  } else {
    rate(run, distinct, players);
  }
  rank(run.plan(), players);
  if (players.size() == 2 && !standings.on_ladder) {
    std::ranges::sort(players, {}, &Standing::entry);
    standings.head_to_head = head_to_head(run, players, distinct);
  }
  standings.wins = win_table(run, players);
  return standings;
}

}  // namespace amazons::host
