#include "players/plugin/sanitizer.hpp"

#include "core/base/platform.hpp"
#include "core/base/sizes.hpp"
#include "core/base/text.hpp"

namespace amazons::host {

namespace {

constexpr std::size_t kFramesShown = 3;

}  // namespace

std::optional<std::string> sanitizer_of(const Program& plugin) {
  if (kOnWindows) return std::nullopt;
  // A library names those that it needs near its start.
  const std::string bytes = read_start_of_file(plugin.folder / plugin.words.front(), kMiB);
  const std::size_t name = bytes.find("libasan.so.");
  if (name == std::string::npos) return std::nullopt;
  std::string_view version = std::string_view(bytes).substr(name + std::size("libasan.so.") - 1);
  return "libasan.so." + std::string(take_digits(version));
}

std::string sanitizer_error_in(std::string_view errors) {
  Words lines;
  while (!errors.empty()) {
    const std::string_view line = trim(take_line(errors));
    const bool is_first_frame =
        !lines.empty() && lines.size() <= kFramesShown && line.starts_with('#');
    if (is_first_frame || line.find("Sanitizer: ") != std::string_view::npos)
      lines.push_back(excerpt(line, 300));
    if (line.starts_with("SUMMARY: ") && !lines.empty()) return join(lines, "\n");
    if (lines.size() > kFramesShown + 1) lines.pop_back();
  }
  return "";
}

}  // namespace amazons::host
