// Keeps up with a run that other processes are playing, and reads each line of it once.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "runner/journal/journal_files.hpp"

namespace amazons::host {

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
  const Run& run() const { return reader_->run(); }

 private:
  bool must_start_over(const std::vector<fs::path>& journals) const;

  fs::path folder_;
  std::optional<JournalReader> reader_;
  bool revised_ = false;
  std::map<fs::path, JournalCursor> cursors_;
};

}  // namespace amazons::host
