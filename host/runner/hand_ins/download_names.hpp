// Whose a file in a class's folder is, by the names that Canvas and Moodle give.
#pragma once

#include <optional>
#include <string>

#include "os/files.hpp"

namespace amazons::host {

struct Owner {
  std::string id;
  std::string name;
  bool is_late = false;
  std::string own_name = {};  // What its author called the file. Empty for a folder of such files.
  bool is_from_download = true;
};

// lastfirst_LATE_10441_987654_bot.cpp, or "First Last_10441_assignsubmission_file".
std::optional<Owner> owner_in_download(const std::string& name);

// Most of what it holds is named as in a download, and for more than one student.
bool holds_a_download(const fs::path& folder);

// Canvas makes bot-1.cpp of a bot.cpp that is handed in again.
std::string without_repeat_number(const std::string& name);

}  // namespace amazons::host
