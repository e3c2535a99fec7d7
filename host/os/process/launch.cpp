#include "os/process/launch.hpp"

#include <fmt/format.h>

#include "core/base/platform.hpp"
#include "os/system.hpp"

namespace amazons::host {

Environment Launch::environment() const {
  if (!quota.memory_mb) return {};
  // Java sizes its heap by the machine's memory, and cannot see the limit. Java 8 needs the ".0".
  return {{"JAVA_TOOL_OPTIONS",
           fmt::format("-XX:MaxRAM={}m -XX:MaxRAMPercentage=50.0 -XX:ActiveProcessorCount=1",
                       *quota.memory_mb)}};
}

fs::path Launch::program() const {
  if (!is_folder(folder)) {
    throw StartError(fmt::format("its folder, {}, is missing.", shown(folder)));
  }
  const std::string& name = words.front();
  if (fs::path(name).has_parent_path()) {
    const fs::path in_full = folder / (name + std::string(kProgramExtension));
    return is_file(in_full) ? in_full : folder / name;
  }
  if (const auto found = find_on_path(name)) return *found;
  throw StartError(fmt::format("the program {} is not installed, or not on PATH.", name));
}

}  // namespace amazons::host
