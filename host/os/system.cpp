#include "os/system.hpp"

#include <ranges>

#include "core/base/platform.hpp"

namespace amazons::host {

std::vector<fs::path> folders_in_variable(const std::string& name) {
  const std::string list = environment_variable(name);
  std::vector<fs::path> folders;
  for (const auto part : std::views::split(list, kOnWindows ? ';' : ':')) {
    if (!part.empty()) folders.emplace_back(std::string(part.begin(), part.end()));
  }
  return folders;
}

std::optional<fs::path> home_folder() {
  const fs::path home = environment_variable(kOnWindows ? "USERPROFILE" : "HOME");
  return is_folder(home) ? std::optional(home) : std::nullopt;
}

}  // namespace amazons::host
