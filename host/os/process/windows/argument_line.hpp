// A Windows program is given one line, and splits it into arguments itself.
#pragma once

#include <string>

#include "core/base/words.hpp"

namespace amazons::host {

// By the C runtime's rule: backslashes are ordinary, except before a quote.
inline std::string argument_line(const Words& words) {
  std::string line;
  for (const std::string& word : words) {
    if (!line.empty()) line += ' ';
    if (!word.empty() && word.find_first_of(" \t\n\v\"") == std::string::npos) {
      line += word;
      continue;
    }
    line += '"';
    std::size_t backslashes = 0;
    for (const char c : word) {
      if (c == '"') line.append(backslashes + 1, '\\');
      backslashes = c == '\\' ? backslashes + 1 : 0;
      line += c;
    }
    line.append(backslashes, '\\') += '"';
  }
  return line;
}

}  // namespace amazons::host
