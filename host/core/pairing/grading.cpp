#include "core/pairing/tournament_format.hpp"

namespace amazons::host {

namespace {

// Each student's entry plays each of the marks' opponents.
class Grading : public TournamentFormat {
 public:
  using TournamentFormat::TournamentFormat;

  std::size_t pairing_count(const RunSize& size) const override {
    return (size.entries - size.opponents) * size.opponents;
  }

  EntryPairs fixed_pairings(const RunSize& size) const override {
    EntryPairs pairs;
    for (std::size_t student = size.opponents; student < size.entries; ++student) {
      for (std::size_t opponent = 0; opponent < size.opponents; ++opponent) {
        pairs.emplace_back(student, opponent);
      }
    }
    return pairs;
  }

  // A student's games must not depend on who else is in the class.
  std::size_t seed_number(const RunSize& size, std::size_t game) const override {
    return game % (size.opponents * size.games);
  }
};

}  // namespace

const TournamentFormat& grading_format() {
  static const Grading format({.name = "grading", .title = "Grading", .gives_marks = true});
  return format;
}

}  // namespace amazons::host
