// What an anonymous page has in place of the entries' names and numbers, and the games' ids. Those
// follow the order of entry, which is that of the students' IDs, and so would give them away.
#pragma once

#include <string>
#include <vector>

#include "core/tournament/standings.hpp"

namespace amazons::host {

class Aliases {
 public:
  // Unless the page is anonymous, everything stands for itself.
  Aliases(const Run& run, bool anonymous);

  bool hide_names() const { return !numbers_.empty(); }
  std::size_t number(std::size_t entry) const { return hide_names() ? numbers_[entry] : entry; }
  std::string name(std::size_t entry) const;
  std::size_t id(std::size_t game) const { return hide_names() ? ids_[game] : game; }

 private:
  const Plan& plan_;
  std::vector<std::size_t> numbers_;  // By entry.
  std::vector<std::size_t> ids_;      // By game.
};

}  // namespace amazons::host
