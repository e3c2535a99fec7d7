// Everything that decides which games a run plays. It heads each of the run's journals.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/game/game.hpp"
#include "core/pairing/tournament_format.hpp"
#include "core/ratings/sprt.hpp"
#include "core/ratings/spsa.hpp"
#include "core/tournament/entry.hpp"

namespace amazons::host {

inline constexpr std::size_t kMostEntries = 2000;
inline constexpr std::size_t kMostGames = 10'000'000;
inline constexpr std::size_t kMostRounds = 1000;
inline constexpr std::size_t kMostShards = 500;

// Points for enough wins against one opponent.
struct Mark {
  std::string name = {};
  std::size_t opponent = 0;  // An entry.
  std::size_t wins = 0;
  double points = 0;
};

// What a run was before it was given more games. Those are numbered after all of these.
struct Stage {
  std::size_t entries = 0;
  std::size_t games = 0;
};

struct Plan {
  std::string id = {};       // The same in all shards and revisions of one run.
  std::size_t revision = 0;  // Raised by each change of the entries or the games.
  const TournamentFormat* format = &match_format();
  std::vector<Entry> entries = {};
  std::vector<fs::path> plugin_folders = {};
  std::uint64_t seed = 0;
  std::size_t games = 2;   // Of each pairing.
  std::size_t rounds = 0;  // As in RunSize.
  Game board = Game();
  std::size_t random_plies = 0;
  std::vector<Game> openings = {};  // From a file. They replace the two above.
  LimitValues limit_flags = {};
  std::optional<SprtBounds> sprt = std::nullopt;
  bool adjudicate = false;
  bool sandbox = false;
  std::vector<fs::path> sandbox_readable = {};
  std::vector<fs::path> sandbox_secret = {};  // Besides the run's own folder.
  std::size_t shards = 1;
  bool has_contest_file = false;
  std::vector<fs::path> classes = {};      // The folders and archives that the entries came from.
  std::vector<fs::path> not_entries = {};  // What the contest file names there.
  std::string encoding = {};               // That the classes' hand-ins have, if it is known.
  std::vector<Mark> marks = {};
  std::size_t opponents = 0;       // The first entries: those of the marks, or the ladder's.
  std::vector<double> rungs = {};  // The ratings of the ladder's.
  EntryPairs listed = {};          // The pairings of a batch.
  std::optional<Tuning> tuning = std::nullopt;
  std::vector<Stage> earlier_stages = {};
  bool is_of_league = false;  // Its hand-ins have played before, and nobody is there to mend one.
  bool logs_all = false;
  bool confines_late_work = false;  // It takes up the sandbox when it gets a new hand-in.

  RunSize size() const { return {entries.size(), games, rounds, opponents, rungs, listed}; }

  // Its terms are part of the scale, so the run's limits do not apply to it.
  bool is_rung(const Entry& entry) const {
    if (format->is_batch) return !entry.hand_in;
    return format == &rating_format() && entry.name != entries.back().name;
  }

  bool has_hand_ins() const {
    return std::ranges::any_of(entries,
                               [](const Entry& entry) { return entry.hand_in.has_value(); });
  }
  PlayerLimits limits() const { return parse_limits(limit_flags); }
  PlayerLimits limits_of(const Entry& entry) const {
    return limits().overridden_by(parse_limits(entry.limits));
  }

  // Neither entry can start, so their game would say nothing. It is not played.
  bool is_void(const BySide<std::size_t>& pair) const {
    return !entries[pair.white].can_start && !entries[pair.black].can_start;
  }

  // A pair of games stays in one shard.
  std::size_t shard_of(std::size_t game) const { return game / 2 % shards; }
};

}  // namespace amazons::host
