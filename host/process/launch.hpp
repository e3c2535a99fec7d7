#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>

#include "base/files.hpp"
#include "base/words.hpp"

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
};

// The program is at fault, not the host.
class StartError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A bare name's place on PATH.
std::optional<fs::path> find_on_path(const std::string& name);

bool is_executable(const fs::path& file);

// The full path of the running program.
fs::path own_executable();

// Each live player takes five descriptors, and the usual limit is 1024.
void allow_many_open_files();

// The cores that this process may use.
int usable_cores();

}  // namespace amazons::host
