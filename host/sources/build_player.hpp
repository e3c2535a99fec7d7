// From any player that a user can name to one that can be started. Source files, archives and
// folders with no command are built in a private copy, so the user's files are only read.
#pragma once

#include <optional>
#include <string>

#include "players/prepared_player.hpp"

namespace amazons::host {

// Where to keep a bot's build, so that it is not built again while the key stays the same.
struct BuildCache {
  fs::path folder;
  std::string key;
};

// Throws InputError, which is a MissingTool if this machine is at fault.
PreparedPlayer build_player(const PlayerSpec& spec,
                            const std::optional<BuildCache>& cache = std::nullopt);

// True if it has no `build` of its own to say how.
bool is_built_from_sources(const PlayerSpec& spec);

}  // namespace amazons::host
