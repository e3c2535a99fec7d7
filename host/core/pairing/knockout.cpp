// The loser of each pairing goes out. Entries are seeded in their order, and the first get the
// byes.
#include <algorithm>
#include <bit>

#include "core/base/errors.hpp"
#include "core/pairing/tournament_format.hpp"

namespace amazons::host {

namespace {

// 0 7 3 4 1 6 2 5, for eight: the two top seeds can meet only in the final.
std::vector<std::size_t> bracket_order(std::size_t entries) {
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

class Knockout : public TournamentFormat {
 public:
  using TournamentFormat::TournamentFormat;

  std::size_t pairing_count(const RunSize& size) const override { return size.entries - 1; }
  std::size_t round_count(const RunSize& size) const override {
    return std::bit_width(size.entries - 1);
  }

  RunSize with_rounds(RunSize size, std::optional<std::size_t> rounds) const override {
    if (!rounds) return size;
    throw InputError("a knockout's rounds follow from its entries. Leave --rounds out.");
  }

  Pairings next_round(const RunSize& size, const Pairings& past) const override {
    const std::size_t round = past.empty() ? 0 : past.back().round + 1;
    auto places = past.empty() ? bracket_order(size.entries) : std::vector<std::size_t>{};
    for (const Pairing& pairing : past) {
      if (pairing.round + 1 == round) places.push_back(goes_on(size, pairing).value());
    }
    Pairings pairings;
    for (std::size_t i = 0; i + 1 < places.size(); i += 2) {
      const auto [first, second] = std::minmax(places[i], places[i + 1]);
      pairings.push_back(second < size.entries ? Pairing{round, first, second, size.games}
                                               : Pairing{round, first});
    }
    return pairings;
  }

  std::size_t extra_games(const RunSize& size, const Pairing& pairing) const override {
    return goes_on(size, pairing) ? 0 : 2;
  }

  // A tie that outlasts the extra games goes to the entry with fewer forfeits, and then to the
  // higher seed.
  std::optional<std::size_t> goes_on(const RunSize& size, const Pairing& pairing) const override {
    if (!pairing.second) return pairing.first;
    if (!pairing.finished()) return std::nullopt;
    if (pairing.wins[0] != pairing.wins[1]) {
      return pairing.wins[0] > pairing.wins[1] ? pairing.first : pairing.second;
    }
    if (pairing.games < size.games + most_extra_games) return std::nullopt;
    return pairing.faults[0] <= pairing.faults[1] ? pairing.first : pairing.second;
  }

  // The rounds won, with byes.
  std::vector<RankScores> scores(const RunSize& size, const Pairings& so_far) const override {
    std::vector<RankScores> won(size.entries);
    for (const Pairing& pairing : so_far) {
      if (const auto winner = goes_on(size, pairing)) ++won[*winner][0];
    }
    return won;
  }
};

}  // namespace

const TournamentFormat& knockout_format() {
  static const Knockout format({.name = "knockout",
                                .title = "Knockout",
                                .view = PairingsView::bracket,
                                .has_fixed_pairings = false,
                                .most_extra_games = 10,
                                .ranking = "Ranked by the round reached."});
  return format;
}

}  // namespace amazons::host
