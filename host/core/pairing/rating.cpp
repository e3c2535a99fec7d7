#include "core/pairing/tournament_format.hpp"

#include "core/base/errors.hpp"
#include "core/ratings/ladder.hpp"

namespace amazons::host {

namespace {

// The last entry plays the rungs that are nearest to where it may stand, a pair of games each.
class AgainstRungs : public TournamentFormat {
 public:
  using TournamentFormat::TournamentFormat;

  std::size_t pairing_count(const RunSize& size) const override { return size.rounds * kPairs; }

  Pairings next_round(const RunSize& size, const Pairings& past) const override {
    const std::size_t round = past.size() / kPairs;
    if (round >= size.rounds) return {};
    std::vector<std::array<std::size_t, 2>> wins(size.rungs.size());
    for (const Pairing& pairing : past) {
      for (const std::size_t side : {0, 1})
        wins[pairing.second.value()][side] += pairing.wins[side];
    }
    RatingEstimate estimate(size.rungs);
    for (std::size_t i = 0; i < wins.size(); ++i)
      estimate.add(size.rungs[i], wins[i][0], wins[i][1]);

    Pairings pairings;
    for (std::size_t i = 0; i < kPairs; ++i) {
      const double aim = estimate.quantile((static_cast<double>(i) + 0.5) / kPairs);
      const auto nearest = std::ranges::min_element(
          size.rungs, {}, [&](double rung) { return std::abs(rung - aim); });
      pairings.push_back({round, size.entries - 1, nearest - size.rungs.begin(), size.games});
    }
    return pairings;
  }

 private:
  static constexpr std::size_t kPairs = kGamesInRoundOfRating / 2;
};

}  // namespace

std::size_t rounds_of_rating(std::size_t games) {
  constexpr std::size_t kMost = 2000;  // More could not outdo the error of the rungs.
  if (games > kMost)
    throw InputError("--games is {}, but a rating takes {} at most.", games, kMost);
  return (games + kGamesInRoundOfRating - 1) / kGamesInRoundOfRating;
}

const TournamentFormat& rating_format() {
  static const AgainstRungs format({.name = "rating",
                                    .title = "Rating",
                                    .is_contest = false,
                                    .has_fixed_pairings = false,
                                    .repeats_openings = false});
  return format;
}

}  // namespace amazons::host
