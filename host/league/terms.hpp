// What a league's contest file has said. The league keeps it, so it needs that file no more.
#pragma once

#include <optional>

#include "bots/settings/contest_file.hpp"
#include "core/tournament/plan.hpp"
#include "league/database.hpp"

namespace amazons::host {

struct LeagueTerms {
  LeagueSettings settings = {};
  std::string defaults = {};  // As the text of a defaults.toml.
  Plan final = {};            // With no entries. Its board and limits are the ladder's too.
  std::optional<std::size_t> rounds = std::nullopt;  // Of the final, as --rounds.
  std::optional<Plan> grading = std::nullopt;        // With only its opponents.

  bool is_past_deadline() const { return settings.deadline && unix_time() >= *settings.deadline; }
  // With no entries and no pairings. A file of openings is kept for the final.
  Plan batch() const;
};

// Nothing if the league has not begun.
std::optional<LeagueTerms> read_terms(Database& database, const fs::path& folder);

// Throws InputError if they would change what the games so far have measured.
void write_terms(Database& database, const fs::path& folder, const LeagueTerms& terms);

}  // namespace amazons::host
