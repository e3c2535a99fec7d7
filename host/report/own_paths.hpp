// What others are shown should not tell where the organiser keeps things.
#pragma once

#include <set>
#include <string>

#include "os/files.hpp"

namespace amazons::host {

class OwnPaths {
 public:
  // With the host's own folders.
  explicit OwnPaths(const fs::path& folder);

  // With all its parents.
  void add(fs::path folder);

  // The text, printable and with "..." for each.
  std::string hidden_in(std::string text) const;

 private:
  std::set<std::string, std::greater<>> folders_;  // A folder comes before its parents.
};

}  // namespace amazons::host
