// Keeps up with a run that other processes are playing, and reads each line of it once.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "runner/journal/journal_files.hpp"

namespace amazons::host {

// Found by their first bytes alone, so any folder is quick to ask about.
std::vector<fs::path> journals_in(const fs::path& folder);

class JournalFollower {
 public:
  struct News {
    bool changed = false;
    std::uint64_t bytes_left = 0;
  };

  explicit JournalFollower(fs::path folder) : folder_(std::move(folder)) {}

  // Reads about `most_bytes` further. It starts over if the plan is revised, or a journal is
  // rewritten. Throws InputError, and can be called again once the journal is mended.
  News catch_up(std::uint64_t most_bytes);

  // Valid from a catch_up that returned until the next.
  const Run& run() const { return *run_; }

 private:
  struct Bookmark {
    std::uint64_t offset = 0;
    std::size_t lines = 0;
    std::string last_line;
  };

  bool bookmarks_hold() const;
  void start_over();
  std::uint64_t read_on(const fs::path& journal, std::uint64_t most_bytes);
  void take(const std::string& line, const fs::path& journal, std::uint64_t offset);

  fs::path folder_;
  std::optional<Run> run_;
  std::optional<GameLoader> loader_;
  bool revised_ = false;
  std::map<fs::path, Bookmark> bookmarks_;
};

}  // namespace amazons::host
