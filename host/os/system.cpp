#include "os/system.hpp"

#include <fmt/format.h>
#include <array>
#include <ctime>
#include <mutex>
#include <random>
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

std::optional<fs::path> user_folder(const std::string& variable, const fs::path& in_home) {
  const fs::path parent = environment_variable(kOnWindows ? "LOCALAPPDATA" : variable);
  if (parent.is_absolute()) return parent / "amazons";
  const auto home = home_folder();
  return home ? std::optional(*home / in_home / "amazons") : std::nullopt;
}

std::string local_time(const char* format) {
  static std::mutex for_localtime;
  const std::scoped_lock lock(for_localtime);
  const std::time_t now = std::time(nullptr);
  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), format, std::localtime(&now))};
}

std::string random_digits(std::size_t count) {
  std::random_device random;
  std::string digits;
  while (digits.size() < count) digits += fmt::format("{:08x}", random());
  return digits.substr(0, count);
}

}  // namespace amazons::host
