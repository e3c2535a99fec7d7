// One file with the terms of a contest: its flags, its defaults and its marks.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/words.hpp"
#include "os/files.hpp"

namespace amazons::host {

inline constexpr std::string_view kContestFile = "contest.toml";

// The section [league], which other commands ignore.
struct LeagueSettings {
  std::string title = "Amazons league";
  std::optional<std::int64_t> deadline = std::nullopt;  // In Unix time.
  std::int64_t uploads = 50;                            // Of each member, in any 24 hours.
  bool is_public = false;
  bool has_pseudonyms = false;
};

struct ContestFile {
  struct Flag {
    std::string name;  // With its dashes.
    Words values;
    std::size_t line;
  };
  struct Mark {
    std::string name;
    std::string opponent;
    std::size_t wins = 0;
    double points = 0;
    std::size_t line = 0;
  };

  fs::path path;
  std::vector<Flag> flags = {};
  std::optional<std::string> defaults = std::nullopt;  // As the text of a defaults.toml.
  std::vector<Mark> marks = {};
  LeagueSettings league = {};

  // "contest.toml, line 3: "
  std::string place(std::size_t line) const;
};

// `keys` are the flags that it may hold, without their dashes. Throws an InputError that names the
// file and the line.
ContestFile read_contest_file(const fs::path& path, const Words& keys);

}  // namespace amazons::host
