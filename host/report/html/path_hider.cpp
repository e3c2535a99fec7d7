#include "report/html/path_hider.hpp"

#include <cctype>

#include "core/base/errors.hpp"
#include "core/base/platform.hpp"
#include "core/base/words.hpp"
#include "os/system.hpp"

namespace amazons::host {

namespace {

bool continues_file_name(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '-';
}

// Whatever may be a path in a player as it was typed.
Words paths_in_player(std::string_view player) try {
  Words paths;
  for (const std::string_view separators : {",", " ,:="}) {  // A lone path may have bare spaces.
    for (const std::string& part : split_outside_quotes(player, separators)) {
      if (part.find_first_of(kFolderSeparators) != std::string::npos)
        paths.push_back(unquote(part));
    }
  }
  return paths;
} catch (const InputError&) {
  return {};
}

}  // namespace

PathHider::PathHider(const Run& run) {
  std::error_code ignored;
  add_with_parents(run.folder());
  add_with_parents(own_executable().parent_path());
  add_with_parents(fs::temp_directory_path(ignored));
  if (const auto home = home_folder()) add_with_parents(*home);
  for (const fs::path& folder : run.plan().plugin_folders) add_with_parents(folder);
  for (const Entry& entry : run.plan().entries) {
    add_with_parents(entry.base);
    for (const std::string& part : paths_in_player(entry.player)) {
      const fs::path path = entry.base / part;
      add_with_parents(path.parent_path());
      add_with_parents(fs::weakly_canonical(path, ignored).parent_path());
    }
  }
}

void PathHider::add_with_parents(const fs::path& folder) {
  if (!folder.is_absolute()) return;
  for (fs::path path = folder.lexically_normal(); path.has_relative_path();
       path = path.parent_path()) {
    if (path.has_filename())
      folders_.insert({path_key(path.string()), path_key(path.generic_string())});
  }
}

std::size_t PathHider::length_of_folder_at(std::string_view text) const {
  for (const std::string& folder : folders_) {
    if (!text.starts_with(folder)) continue;
    if (text.size() == folder.size() || !continues_file_name(text[folder.size()])) {
      return folder.size();
    }
  }
  return 0;
}

std::string PathHider::hide_in(std::string_view text) const {
  const std::string key = path_key(text);
  std::string result;
  while (!text.empty()) {
    // A compiler's flag, as in -I/home/ada, runs straight into its path.
    const bool after_flag = result.size() >= 2 && result[result.size() - 2] == '-';
    const bool at_root = kOnWindows ? text.substr(1).starts_with(':') : text.front() == '/';
    const bool starts_path =
        at_root && (result.empty() || after_flag || !continues_file_name(result.back()));
    const auto rest_of_key = std::string_view(key).substr(key.size() - text.size());
    const std::size_t hidden = starts_path ? length_of_folder_at(rest_of_key) : 0;
    result += hidden > 0 ? "..." : text.substr(0, 1);
    text.remove_prefix(std::max<std::size_t>(hidden, 1));
  }
  return result;
}

}  // namespace amazons::host
