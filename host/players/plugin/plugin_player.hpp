// A plugin that runs in this process.
#pragma once

#include <amazons/plugin.h>

#include "players/player.hpp"

namespace amazons::host {

using PluginEntry = const amazons_plugin*();
inline constexpr const char* kPluginEntry = "amazons_plugin_entry";

// `path` names it in messages, and it keeps `library` for as long as it lasts. Throws Forfeit.
std::unique_ptr<Player> make_plugin_player(const fs::path& path, PluginEntry& entry,
                                           std::shared_ptr<const void> library = nullptr);

[[noreturn]] void refuse_plugin(const fs::path& path, std::string_view cause);

}  // namespace amazons::host
