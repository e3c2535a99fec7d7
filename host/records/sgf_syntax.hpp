// The brackets of the Smart Game Format, whatever the game.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace amazons::host {

// One for each value of a property.
struct SgfProperty {
  std::string name;
  std::string_view value;  // As it is written.
  std::size_t node;

  // Without escapes and line ends.
  std::string text() const;
};

// Takes a tree off the front, and follows its first variation at each branch. Throws InputError.
std::vector<SgfProperty> take_main_line(std::string_view& text);

}  // namespace amazons::host
