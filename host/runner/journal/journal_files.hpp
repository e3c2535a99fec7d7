// Reads a run's journals, also while a host is adding to them. Damage is an InputError that names
// the file and the line; a torn last line is left out.
#pragma once

#include <fstream>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>

#include "core/tournament/run.hpp"

namespace amazons::host {

// The latest revision. Nothing if the folder holds no run.
std::optional<Plan> find_plan(const fs::path& folder);

// As find_plan, but the folder must hold a run.
Plan read_plan(const fs::path& folder);

// With the games that count under this plan.
Run read_run(const fs::path& folder, const Plan& plan);

// Adds a journal's games to a run, but for those that a revision has made void.
class GameLoader {
 public:
  explicit GameLoader(Run& run);

  // Throws InputError for a game that the schedule does not have, or that the run has already.
  void add(const nlohmann::json& object, const fs::path& file, std::uint64_t offset);

 private:
  Run& run_;
  std::map<std::string, std::size_t> entries_;
};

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
