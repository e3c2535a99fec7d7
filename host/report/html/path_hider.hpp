// A published page should not tell where the organiser keeps things.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>

#include "core/tournament/run.hpp"

namespace amazons::host {

class PathHider {
 public:
  explicit PathHider(const Run& run);

  // "/home/ada/class/bob/bot.py" becomes ".../bob/bot.py".
  std::string hide_in(std::string_view text) const;

 private:
  void add_with_parents(const fs::path& folder);
  std::size_t length_of_folder_at(std::string_view text) const;

  std::set<std::string, std::greater<>> folders_;  // A folder comes before its parents.
};

}  // namespace amazons::host
