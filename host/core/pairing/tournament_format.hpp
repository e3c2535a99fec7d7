// A tournament format says who plays whom, how the entries are ranked, and what a report draws.
// Journals are read by pairing their games anew, so a format's pairings may never change.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "core/pairing/pairing.hpp"

namespace amazons::host {

using EntryPairs = std::vector<std::pair<std::size_t, std::size_t>>;

struct RunSize {
  std::size_t entries = 0;
  std::size_t games = 0;      // Of each pairing.
  std::size_t rounds = 0;     // Zero unless the format lets the organiser choose them.
  std::size_t opponents = 0;  // In a grading, the first entries. Each of the others meets them.
  std::vector<double> rungs = {};  // In a rating, the fixed ratings of the first entries.
  EntryPairs listed = {};          // In a batch.
};

// How a report shows who played whom. `opponents` lists those of the first entry.
enum class PairingsView : std::uint8_t { none, cross_table, opponents, rounds, bracket };

// What an entry is ranked by, the weightiest first.
using RankScores = std::array<std::size_t, 2>;

// The heading of one of those scores.
struct ScoreColumn {
  std::string_view key;  // In JSON and CSV.
  std::string_view title;
  std::string_view abbreviation;
};

struct FormatFacts {
  std::string_view name;  // In --format and in journals.
  std::string_view title;
  PairingsView view = PairingsView::none;

  // A contest's entries are other people's, so a broken one forfeits and the run goes on.
  bool is_contest = true;
  // If so, the run can be split into shards, and it is ranked by rating.
  bool has_fixed_pairings = true;
  bool gives_marks = false;      // In place of ranks.
  bool is_batch = false;         // Of a league, which has tried its entries and keeps their files.
  bool repeats_openings = true;  // Each pairing begins with the first one.
  std::size_t most_extra_games = 0;  // Of one pairing.

  std::string_view ranking = "Ranked by rating.";
  std::span<const ScoreColumn> score_columns = {};  // Of the scores that reports show.
};

class TournamentFormat : public FormatFacts {
 public:
  explicit TournamentFormat(const FormatFacts& facts) : FormatFacts(facts) {}
  virtual ~TournamentFormat() = default;

  // In the whole run, without byes.
  virtual std::size_t pairing_count(const RunSize& size) const = 0;

  // What --rounds means. Throws InputError.
  virtual RunSize with_rounds(RunSize size, std::optional<std::size_t> rounds) const {
    return {size.entries, size.games * rounds.value_or(1)};
  }
  virtual std::size_t round_count(const RunSize& size) const { return size.rounds; }

  // For a format with fixed pairings. A late entry may only add to their end.
  virtual EntryPairs fixed_pairings(const RunSize& /*size*/) const { return {}; }
  // Games with the same number give their players the same seeds.
  virtual std::size_t seed_number(const RunSize& /*size*/, std::size_t game) const { return game; }

  // For any other. All of `past` is finished. Empty after the last round.
  virtual Pairings next_round(const RunSize& /*size*/, const Pairings& /*past*/) const {
    return {};
  }

  // The games that a finished pairing must still play to break a tie.
  virtual std::size_t extra_games(const RunSize& /*size*/, const Pairing& /*pairing*/) const {
    return 0;
  }

  // In a format where the loser goes out: who goes on, once that is decided.
  virtual std::optional<std::size_t> goes_on(const RunSize& /*size*/,
                                             const Pairing& /*pairing*/) const {
    return std::nullopt;
  }

  // By entry.
  virtual std::vector<RankScores> scores(const RunSize& size, const Pairings& /*so_far*/) const {
    return std::vector<RankScores>(size.entries);
  }

  bool entries_can_change() const { return is_contest && has_fixed_pairings && !is_batch; }
  bool is_tournament() const { return is_contest && !gives_marks && !is_batch; }
};

std::vector<const TournamentFormat*> tournament_formats();

// Null if there is none of that name.
const TournamentFormat* find_format(std::string_view name);

// What `grade`, `match`, `rate` and `tune` play, and what `tournament` plays by default.
const TournamentFormat& grading_format();
const TournamentFormat& match_format();
const TournamentFormat& rating_format();
const TournamentFormat& round_robin_format();
const TournamentFormat& tuning_format();

// A few of a league's games.
const TournamentFormat& batch_format();

inline constexpr std::size_t kGamesInRoundOfRating = 10;

// Enough for that many games. Throws InputError.
std::size_t rounds_of_rating(std::size_t games);

}  // namespace amazons::host
