#pragma once

#include "players/spec.hpp"

namespace amazons::host {

inline constexpr std::string_view kBotFile = "bot.toml";
inline constexpr std::string_view kDefaultsFile = "defaults.toml";

// The bot in `folder`, as these files describe it; a later one overrides an earlier one. Throws an
// InputError that names the file and the line.
PlayerSpec read_bot_files(const fs::path& folder, const std::vector<fs::path>& files);

// The folder's own, or else the nearest in its subfolders. Throws InputError if two are as near.
std::optional<fs::path> find_bot_file(const fs::path& folder);

}  // namespace amazons::host
