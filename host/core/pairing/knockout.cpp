#include "core/pairing/knockout.hpp"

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

Pairings pair_knockout_round(std::size_t entries, std::size_t games, const Pairings& past) {
  const std::size_t round = past.empty() ? 0 : past.back().round + 1;
  std::vector<std::size_t> places = past.empty() ? bracket(entries) : std::vector<std::size_t>{};
  for (const Pairing& pairing : past) {
    if (pairing.round + 1 == round) places.push_back(knockout_winner(pairing, games).value());
  }
  Pairings pairings;
  for (std::size_t i = 0; i + 1 < places.size(); i += 2) {
    const auto [first, second] = std::minmax(places[i], places[i + 1]);
    pairings.push_back(second < entries ? Pairing{round, first, second, games}
                                        : Pairing{round, first});
  }
  return pairings;
}

std::optional<std::size_t> knockout_winner(const Pairing& pairing, std::size_t games) {
  if (!pairing.second) return pairing.first;
  if (!pairing.finished()) return std::nullopt;
  if (pairing.wins[0] != pairing.wins[1]) {
    return pairing.wins[0] > pairing.wins[1] ? pairing.first : pairing.second;
  }
  if (pairing.games < games + 2 * kMostExtraPairs) return std::nullopt;
  return pairing.faults[0] <= pairing.faults[1] ? pairing.first : pairing.second;
}

}  // namespace amazons::host
