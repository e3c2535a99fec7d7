#include "core/tournament/standings.hpp"

#include <algorithm>
#include <tuple>

namespace amazons::host {

namespace {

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
    }
  });
  return players;
}

WinTable win_table(const Run& run, const std::vector<Standing>& players) {
  std::vector<std::size_t> place(run.plan().entries.size());
  for (std::size_t i = 0; i < players.size(); ++i) place[players[i].entry] = i;
  WinTable wins(players.size(), std::vector<std::uint32_t>(players.size()));
  run.results().for_each([&](std::size_t, const Result& result) {
    ++wins[place[result.winning_entry()]][place[result.losing_entry()]];
  });
  return wins;
}

HeadToHead head_to_head(const Run& run, const Standing& first) {
  HeadToHead match;
  run.results().for_each([&](std::size_t id, const Result& result) {
    const Result* const partner = run.results().find(id + 1);
    if (partner == nullptr) return;
    const ScheduledGame scheduled = run.schedule().at(id);
    const ScheduledGame next = run.schedule().at(id + 1);
    if (next.opening != scheduled.opening || next.round != scheduled.round) return;
    ++match.pairs[std::ranges::count(std::array{&result, partner}, first.entry,
                                     &Result::winning_entry)];
  });
  match.difference = elo_difference(first.wins, first.losses, match.pairs);
  return match;
}

void rank(const Plan& plan, std::vector<Standing>& players) {
  const auto merit = [&](const Standing& player) {
    // A game must have a winner, so a broken entry can win against another. That earns no place.
    if (player.moves == 0 && !plan.entries[player.entry].problem.empty()) {
      return std::tuple(false, RankScores{}, 0LL);
    }
    const bool by_rating = plan.format->has_fixed_pairings;
    return std::tuple(true, player.scores, by_rating ? std::llround(player.rating.elo * 100) : 0);
  };
  for (Standing& player : players) {
    player.rank += std::ranges::count_if(
        players, [&](const Standing& other) { return merit(other) > merit(player); });
  }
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

Standings standings_of(const Run& run) {
  Standings standings{count_games(run), {}, {}, run.schedule().pairings(run.results())};
  auto& players = standings.players;
  const auto scores = run.plan().format->scores(run.plan().size(), standings.pairings);
  for (Standing& player : players) player.scores = scores[player.entry];
  std::erase_if(players,
                [&](const Standing& player) { return run.plan().entries[player.entry].dropped; });
  if (players.size() == 2) {
    // For two, the Bradley-Terry fit is half the difference, and pairs give the better error.
    const auto [elo, error] = head_to_head(run, players[0]).difference;
    players[0].rating = {elo / 2, error / 2};
    players[1].rating = {0 - elo / 2, error / 2};
  } else {
    const std::vector<Rating> ratings = bradley_terry(win_table(run, players));
    for (std::size_t i = 0; i < players.size(); ++i) players[i].rating = ratings[i];
  }
  rank(run.plan(), players);
  if (players.size() == 2) {
    std::ranges::sort(players, {}, &Standing::entry);
    standings.head_to_head = head_to_head(run, players[0]);
  }
  standings.wins = win_table(run, players);
  return standings;
}

}  // namespace amazons::host
