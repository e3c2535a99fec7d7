// The first entry plays each of the others.
#include "core/pairing/tournament_format.hpp"

namespace amazons::host {

namespace {

class Gauntlet : public TournamentFormat {
 public:
  using TournamentFormat::TournamentFormat;

  std::size_t pairing_count(const RunSize& size) const override { return size.entries - 1; }

  EntryPairs fixed_pairings(const RunSize& size) const override {
    EntryPairs pairs;
    for (std::size_t second = 1; second < size.entries; ++second) pairs.emplace_back(0, second);
    return pairs;
  }
};

}  // namespace

const TournamentFormat& gauntlet_format() {
  static const Gauntlet format(
      {.name = "gauntlet", .title = "Gauntlet", .view = PairingsView::opponents});
  return format;
}

}  // namespace amazons::host
