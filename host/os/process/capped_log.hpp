#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace amazons::host {

// Keeps the start and the end of a text of any length.
class CappedLog {
 public:
  void append(std::string_view text);
  void append_line(std::string_view prefix, std::string_view line);
  void clear();
  std::string text() const;

  // Printable, and short enough for the detail of a forfeit.
  std::string last_lines() const;

 private:
  std::string text_;
  std::size_t dropped_ = 0;
};

}  // namespace amazons::host
