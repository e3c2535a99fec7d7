#include "report/own_paths.hpp"

#include "bots/store/cache.hpp"
#include "core/base/text.hpp"
#include "os/system.hpp"

namespace amazons::host {

OwnPaths::OwnPaths(const fs::path& folder) {
  for (const fs::path& place : {folder, own_executable().parent_path(), home_folder().value_or(""),
                                cache_folder(), fs::temp_directory_path()})
    add(place);
}

void OwnPaths::add(fs::path folder) {
  for (; folder.is_absolute() && folder.has_relative_path(); folder = folder.parent_path())
    folders_.insert({path_key(folder.string()), path_key(folder.generic_string())});
}

std::string OwnPaths::hidden_in(std::string text) const {
  std::string key = path_key(text);
  for (const std::string& folder : folders_) {
    for (std::size_t at = 0; (at = key.find(folder, at)) != std::string::npos; ++at) {
      if (std::isalnum(static_cast<unsigned char>(key[at + folder.size()])) != 0) continue;
      key.replace(at, folder.size(), "...");
      text.replace(at, folder.size(), "...");
    }
  }
  return printable(text);
}

}  // namespace amazons::host
