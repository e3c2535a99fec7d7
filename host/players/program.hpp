// Works out a command's folder, and keeps its relative paths working from there.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/words.hpp"

namespace amazons::host {

struct Program {
  // A path into the folder is relative, so that the words also work in a copy of the folder.
  Words words;
  fs::path folder;
  std::vector<fs::path> files = {};  // Those that the words name: the script first.
};

// Relative paths are tried from `dir`, then from `base`. Throws InputError.
Program locate_program(const Words& command, const fs::path& base,
                       const std::optional<fs::path>& dir);

// The name of the script that an interpreter runs, or else of the program.
std::string name_of_command(const Words& command);

}  // namespace amazons::host
