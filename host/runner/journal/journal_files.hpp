// Finds the journals in a run's folder and reads them, also while a host is adding to them.
#pragma once

#include <fstream>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/errors.hpp"
#include "core/journal/journal_reader.hpp"
#include "os/files.hpp"

namespace amazons::host {

// Where a host writes that shard's games.
fs::path journal_path(const fs::path& folder, const Plan& plan, std::size_t shard);

// By the files' first bytes alone, so any folder is quick to ask about.
bool holds_run(const fs::path& folder);

// The files that a host has named, and any journal of the same run that was renamed. A backup copy,
// another run's journal and any other .jsonl file are left out, the first two with a note.
std::vector<fs::path> journals_in(const fs::path& folder, const NoteListener& on_note = nullptr);

// The latest revision. Nothing if the folder holds no run.
std::optional<Plan> find_plan(const fs::path& folder);

// As find_plan, but the folder must hold a run.
Plan read_plan(const fs::path& folder);

// Of two shards: whether the entry has the same words, keys and defaults in both.
bool has_same_settings(const Entry& one, const Entry& other);

// Shards that were begun apart may have been given different bots. Throws InputError if so.
void require_same_bots(const fs::path& folder, const Plan& plan);

// With the games that count under this plan.
Run read_run(const fs::path& folder, const Plan& plan, const NoteListener& on_note = nullptr);

// Fetches whole games, which a Run does not keep.
class GameFetcher {
 public:
  explicit GameFetcher(const Run& run) : run_(run) {}

  // As JSON. Valid until the next call.
  std::string_view line(const Result& result);
  GameRecord record(const Result& result);

 private:
  const Run& run_;
  std::map<std::size_t, std::ifstream> files_;
  std::string line_;
};

}  // namespace amazons::host
