#include "runner/hand_ins/download_names.hpp"

#include <set>

#include "core/base/text.hpp"
#include "core/base/words.hpp"

namespace amazons::host {

namespace {

bool is_number(std::string_view text) { return !take_digits(text).empty() && text.empty(); }

Words split_at_underscores(std::string_view name) {
  Words parts;
  do {
    parts.emplace_back(take_while(name, [](char c) { return c != '_'; }));
  } while (take_prefix(name, "_"));
  return parts;
}

std::string rejoined(const Words& parts, std::size_t first, std::size_t end) {
  return join({parts.begin() + static_cast<std::ptrdiff_t>(first),
               parts.begin() + static_cast<std::ptrdiff_t>(end)},
              "_");
}

// The plugin's name, such as "file", follows the marker. Without folders, the file's comes next.
std::optional<Owner> owner_in_moodle(const Words& parts) {
  const std::size_t marker = std::ranges::find(parts, "assignsubmission") - parts.begin();
  if (marker < 2 || marker + 1 >= parts.size() || !is_number(parts[marker - 1]))
    return std::nullopt;
  return Owner{parts[marker - 1], rejoined(parts, 0, marker - 1), false,
               rejoined(parts, marker + 2, parts.size())};
}

// Text and links that were typed in have no file's number. Under anonymous grading there is no
// name.
std::optional<Owner> owner_in_canvas(const Words& parts) {
  for (std::size_t id = 1; id + 1 < parts.size(); ++id) {
    const bool is_anonymous = parts[id - 1] == "anon" && id <= 2 && !is_number(parts[id]);
    const bool is_upload = is_number(parts[id + 1]) && id + 2 < parts.size();
    const bool is_typed =
        id + 2 == parts.size() && (parts.back() == "text.html" || parts.back() == "link.html");
    if ((!is_anonymous && !is_number(parts[id])) || (!is_upload && !is_typed)) continue;
    const std::size_t end = is_anonymous ? id - 1 : id;
    const bool is_late =
        end > (is_anonymous ? 0 : 1) && equal_ignoring_case(parts[end - 1], "late");
    return Owner{parts[id], rejoined(parts, 0, is_late ? end - 1 : end), is_late,
                 rejoined(parts, is_upload ? id + 2 : id + 1, parts.size())};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Owner> owner_in_download(const std::string& name) {
  const Words parts = split_at_underscores(name);
  const auto owner = owner_in_moodle(parts);
  return owner ? owner : owner_in_canvas(parts);
}

bool holds_a_download(const fs::path& folder) {
  const std::vector<fs::path> paths = entries_of(folder);
  std::set<std::string> names;
  std::size_t named = 0;
  for (const fs::path& path : paths) {
    const auto owner = owner_in_download(path.filename().string());
    if (owner) names.insert(owner->name);
    named += owner ? 1 : 0;
  }
  return names.size() > 1 && 2 * named > paths.size();
}

std::string without_repeat_number(const std::string& name) {
  const std::size_t dot = std::min(name.rfind('.'), name.size());
  const std::size_t dash = name.rfind('-', dot);
  if (dash == std::string::npos || dash == 0 || !is_number(name.substr(dash + 1, dot - dash - 1)))
    return name;
  return name.substr(0, dash) + name.substr(dot);
}

}  // namespace amazons::host
