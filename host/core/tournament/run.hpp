#pragma once

#include <optional>
#include <unordered_set>
#include <vector>

#include "core/game/game_record.hpp"
#include "core/tournament/plan.hpp"
#include "core/tournament/results.hpp"
#include "core/tournament/schedule.hpp"

namespace amazons::host {

// An SPRT takes whole pairs in the order of their ids, so that concurrency cannot bias it. Its
// games are worth only as many as are distinct.
struct SprtState {
  PairCounts pairs = {};
  std::size_t games = 0;
  double llr = 0;
  std::optional<Verdict> verdict = std::nullopt;
  bool out_of_new_games = false;

  bool has_ended() const { return verdict || out_of_new_games; }
};

// A match or a tournament, as far as it has got.
class Run {
 public:
  Run(fs::path folder, Plan plan);

  const fs::path& folder() const { return folder_; }
  const Plan& plan() const { return plan_; }
  const Schedule& schedule() const { return schedule_; }
  const Results& results() const { return results_; }
  const SprtState& sprt() const { return sprt_; }
  const std::optional<Spsa>& spsa() const { return spsa_; }
  const fs::path& file_of(const Result& result) const { return files_[result.file]; }

  // With what their admission found. They must be the same entries.
  void update_entries(std::vector<Entry> entries) { plan_.entries = std::move(entries); }

  // The game is in that journal, at that offset.
  void add(const GameRecord& record, const BySide<std::size_t>& entries, const fs::path& file,
           std::uint64_t offset);

  // Those of the same run's games that this one's SPRT can use next.
  void catch_up_with(const Run& other);

  // All whole pairs together would end the SPRT, though games before some of them are missing.
  bool has_enough_for_sprt() const;

  // Nothing while the game depends on results that are missing.
  std::optional<ScheduledGame> playable(std::size_t id) const;

  // Adds the next round, if it is due. False if there is none.
  bool advance();

  // True if that game is still to be played, by this shard if one is given.
  bool needs(std::size_t id, std::optional<std::size_t> shard = std::nullopt) const;

  // With those of later rounds. An SPRT may need fewer.
  std::size_t games_left(std::optional<std::size_t> shard = std::nullopt) const;

 private:
  void add(std::size_t id, Result result, const fs::path& file);
  // Of the first entry, in the pair of that game. Nothing if either game is missing.
  std::optional<std::size_t> wins_in_pair(std::size_t id) const;
  void continue_sprt();

  fs::path folder_;
  Plan plan_;
  Schedule schedule_;
  Results results_;
  SprtState sprt_;
  PairCounts all_pairs_ = {};
  std::optional<Spsa> spsa_;
  std::unordered_set<std::uint64_t> games_in_sprt_;
  std::size_t repeated_pairs_ = 0;  // In a row.
  std::vector<fs::path> files_;
};

}  // namespace amazons::host
