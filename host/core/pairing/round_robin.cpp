// Everyone plays everyone. A match is a round robin of two.
#include "core/pairing/tournament_format.hpp"

namespace amazons::host {

namespace {

class RoundRobin : public TournamentFormat {
 public:
  using TournamentFormat::TournamentFormat;

  std::size_t pairing_count(const RunSize& size) const override {
    return size.entries * (size.entries - 1) / 2;
  }

  EntryPairs fixed_pairings(const RunSize& size) const override {
    EntryPairs pairs;
    for (std::size_t second = 1; second < size.entries; ++second) {
      for (std::size_t first = 0; first < second; ++first) pairs.emplace_back(first, second);
    }
    return pairs;
  }
};

}  // namespace

const TournamentFormat& match_format() {
  static const RoundRobin format({.name = "match", .title = "Match", .is_contest = false});
  return format;
}

const TournamentFormat& tuning_format() {
  static const RoundRobin format({.name = "tuning", .title = "Tuning", .is_contest = false});
  return format;
}

const TournamentFormat& round_robin_format() {
  static const RoundRobin format(
      {.name = "round-robin", .title = "Round robin", .view = PairingsView::cross_table});
  return format;
}

}  // namespace amazons::host
