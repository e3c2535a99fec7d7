// The pairings are those that a league has chosen.
#include "core/pairing/tournament_format.hpp"

namespace amazons::host {
namespace {

class ListedPairings : public TournamentFormat {
 public:
  using TournamentFormat::TournamentFormat;

  std::size_t pairing_count(const RunSize& size) const override { return size.listed.size(); }
  EntryPairs fixed_pairings(const RunSize& size) const override { return size.listed; }
};

}  // namespace

const TournamentFormat& batch_format() {
  static const ListedPairings format(
      {.name = "batch", .title = "League games", .is_batch = true, .repeats_openings = false});
  return format;
}

}  // namespace amazons::host
