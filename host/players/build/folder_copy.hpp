// Private copies of a bot's folder.
#pragma once

#include <functional>
#include <optional>

#include "os/files.hpp"
#include "os/locked_file.hpp"

namespace amazons::host {

inline constexpr std::size_t kLargestCopy = 64 * kMiB;

bool is_small_enough_to_copy(const fs::path& folder, std::uintmax_t limit = kLargestCopy);

std::uintmax_t size_of_copy(const fs::path& folder);

using PathTest = std::function<bool(const fs::path&)>;

// `to` must be empty or missing. Links into the folder lead into the copy, and others keep their
// targets.
void copy_folder(
    const fs::path& from, const fs::path& to,
    const PathTest& leave_out = [](const fs::path&) { return false; });

// Also what a bot has made read-only. Never throws.
void remove_folder(const fs::path& folder);

// A private folder that lasts as long as this object. The first also removes those that a killed
// host has left behind.
class ScratchFolder {
 public:
  // The path must have come from unused_path, since all that is in it will be removed.
  explicit ScratchFolder(fs::path path = unused_path());
  ~ScratchFolder() { remove_folder(path_); }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const fs::path& path() const { return path_; }
  static fs::path unused_path();

 private:
  fs::path path_;
  std::optional<FolderInUse> in_use_;
};

}  // namespace amazons::host
