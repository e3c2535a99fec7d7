#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>

#include "core/base/words.hpp"
#include "os/files.hpp"

namespace amazons::host {

using Environment = std::map<std::string, std::string>;

// What to start. No shell is involved.
struct Launch {
  Words words;
  fs::path folder;  // The working folder. A relative program is found from here.
  std::optional<std::int64_t> memory_mb = std::nullopt;  // For it and all that it starts.
  bool output_to_errors = false;  // For a program whose stdout is only chatter.
  bool confined = false;          // Set by confine.

  // What it gets beyond this process's own.
  Environment environment() const;

  // The file to start. Throws StartError if it is not on PATH, or the folder is missing.
  fs::path program() const;
};

// The program is at fault, not the host.
class StartError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace amazons::host
