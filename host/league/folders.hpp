// Where things are in a league's folder. Its stored bots lie as they do in a run's.
#pragma once

#include "league/database.hpp"

namespace amazons::host {

inline constexpr std::string_view kFinalFolder = "final";
inline constexpr std::string_view kMarksFolder = "marks";
inline constexpr std::string_view kTablesFolder = "tables";

// Makes it a league's, unless it is one, and returns its full path. Throws InputError.
fs::path prepare_league_folder(const fs::path& folder);

fs::path folder_of_upload(const fs::path& league, Id version);
fs::path folder_of_batch(const fs::path& league, Id batch, const std::string& kind);

// Into a new folder, also while the league runs. Throws InputError.
void back_up_league(const fs::path& league, const fs::path& copy);

}  // namespace amazons::host
