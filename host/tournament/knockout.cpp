#include "tournament/knockout.hpp"

#include <algorithm>
#include <bit>

namespace amazons::host {

namespace {

// 0 7 3 4 1 6 2 5, for eight: the two top seeds can meet only in the final.
std::vector<std::size_t> bracket(std::size_t entries) {
  std::vector<std::size_t> seeds{0};
  while (seeds.size() < entries) {
    std::vector<std::size_t> doubled;
    for (const std::size_t seed : seeds) {
      doubled.insert(doubled.end(), {seed, 2 * seeds.size() - 1 - seed});
    }
    seeds = std::move(doubled);
  }
  return seeds;
}

}  // namespace

std::size_t knockout_rounds(std::size_t entries) { return std::bit_width(entries - 1); }

Meetings pair_knockout_round(std::size_t entries, std::size_t games, const Meetings& past) {
  const std::size_t round = past.empty() ? 0 : past.back().round + 1;
  std::vector<std::size_t> places = past.empty() ? bracket(entries) : std::vector<std::size_t>{};
  for (const Meeting& meeting : past) {
    if (meeting.round + 1 == round) places.push_back(knockout_winner(meeting, games).value());
  }
  Meetings meetings;
  for (std::size_t i = 0; i + 1 < places.size(); i += 2) {
    const auto [first, second] = std::minmax(places[i], places[i + 1]);
    meetings.push_back(second < entries ? Meeting{round, first, second, games}
                                        : Meeting{round, first});
  }
  return meetings;
}

std::optional<std::size_t> knockout_winner(const Meeting& meeting, std::size_t games) {
  if (!meeting.second) return meeting.first;
  if (!meeting.finished()) return std::nullopt;
  if (meeting.wins[0] != meeting.wins[1]) {
    return meeting.wins[0] > meeting.wins[1] ? meeting.first : meeting.second;
  }
  if (meeting.games < games + 2 * kMostExtraPairs) return std::nullopt;
  return meeting.faults[0] <= meeting.faults[1] ? meeting.first : meeting.second;
}

}  // namespace amazons::host
