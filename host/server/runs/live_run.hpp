// One run, as the live view sees it. It works only when asked, and shares no lock with the board.
#pragma once

#include <mutex>
#include <optional>
#include <string>

#include "os/clock.hpp"
#include "report/html/page_data.hpp"
#include "runner/journal/journal_follower.hpp"

namespace amazons::host {

struct GameFilter {
  std::optional<std::size_t> player = std::nullopt;  // Both are entries.
  std::optional<std::size_t> opponent = std::nullopt;
  bool forfeits = false;  // The player's own, if there is one.

  bool admits(const Result& result) const;
};

// Threads may share one. Each answer is JSON.
class LiveRun {
 public:
  explicit LiveRun(fs::path folder) : folder_(folder), follower_(std::move(folder)) {}

  const fs::path& folder() const { return folder_; }

  // The summary, unless its version is `seen`; or how much is left to read; or what is wrong.
  std::string news(const std::string& seen);

  // The latest first. If `with_game` passes the filter, its page replaces `skip`. Both throw
  // Conflict while there is no summary.
  std::string games(const GameFilter& filter, std::size_t skip, std::size_t most,
                    std::optional<std::size_t> with_game);
  std::string game(std::size_t id);

 private:
  void refresh();
  PageData& data();

  const fs::path folder_;
  std::mutex mutex_;
  JournalFollower follower_;
  std::optional<PageData> data_;
  std::string summary_;
  std::string version_;
  std::string problem_;
  std::uint64_t bytes_left_ = 0;
  Instant next_refresh_;
};

}  // namespace amazons::host
