// The brackets of the Smart Game Format, whatever the game.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/game/game_tree.hpp"

namespace amazons::host {

// A name of one or two capitals, as a number: most of the work on a game is comparing them. Longer
// names are private to some program, and all become 0.
constexpr int sgf_name(std::string_view name) {
  return name.size() > 2 ? 0 : name.front() + (name.size() == 2 ? 256 * name.back() : 0);
}

// One for each value of a property, and one named ( or ) for each bracket of the tree.
struct SgfProperty {
  int name;
  std::uint32_t node;  // A bracket counts as a node of its own.
  std::string_view written_name = {};
  std::string_view value = {};  // As it is written.
  bool is_read = false;

  bool is(std::string_view wanted) const { return name == sgf_name(wanted); }
  std::string full_name() const;

  // Without escapes. A line has spaces for line ends and tabs.
  std::string text() const;
  std::string line() const;
  // The two sides of its colon.
  std::optional<Tag> pair() const;
};

bool begins_sgf(std::string_view text);

// Where a game surely begins, and not a variation.
std::size_t find_root(std::string_view text);

// Takes a tree off the front. Both throw InputError.
std::vector<SgfProperty> take_sgf_tree(std::string_view& text);
// One ) too many would leave the later moves out.
void take_end_of_sgf_tree(std::string_view& text);

}  // namespace amazons::host
