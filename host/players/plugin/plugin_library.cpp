// Loads a plugin from its file.
#include <fmt/format.h>

#include <boost/dll/shared_library.hpp>

#include "bots/spec/library_header.hpp"
#include "bots/spec/program.hpp"
#include "core/base/platform.hpp"
#include "players/plugin/plugin_player.hpp"

namespace amazons::host {

namespace {

boost::dll::shared_library open_library(const fs::path& path) {
  if (const auto cause = why_not_loadable(path)) refuse_plugin(path, *cause);
  try {
    // On Windows, the DLLs that it needs may lie beside it.
    namespace mode = boost::dll::load_mode;
    return boost::dll::shared_library(path, mode::rtld_now | mode::load_with_altered_search_path);
  } catch (const std::system_error& error) {
    if (kOnWindows) {
      refuse_plugin(path,
                    fmt::format("cannot be loaded: {}. Put the DLLs that it needs beside it, or "
                                "link it with -static.",
                                error.code().message()));
    }
    // Only the loader's own words, which Boost puts in brackets, help the author.
    std::string_view cause = error.what();
    constexpr std::string_view kLead = "dlerror: ";
    if (const auto lead = cause.find(kLead); lead != std::string_view::npos) {
      cause = cause.substr(0, cause.rfind(')')).substr(lead + kLead.size());
    }
    refuse_plugin(path, fmt::format("cannot be loaded: {}. Check how it is linked.", cause));
  }
}

std::unique_ptr<Player> load_plugin(const BuiltBot& built) {
  const fs::path path = full_path(built.program.folder / built.program.words.front());
  const auto library = std::make_shared<boost::dll::shared_library>(open_library(path));
  if (!library->has(kPluginEntry)) {
    refuse_plugin(path, fmt::format("is not a plugin: it does not export {}. See amazons/plugin.h.",
                                    kPluginEntry));
  }
  return make_plugin_player(path, library->get<PluginEntry>(kPluginEntry), library);
}

}  // namespace

const PlayerKind kPluginKind{
    .name = "plugin",
    .description = "plugins",
    .adapt = load_plugin,
    .is_library = true,
    .sources = {.signs = "AMAZONS_EXPORT_BOT amazons_plugin_entry", .are_sure = true},
    .check = {.advice_if_late = "Call should_stop often, and answer once it is true."}};

}  // namespace amazons::host
