// Copying and removing folders, and those that are only temporary.
#pragma once

#include "os/file_list.hpp"
#include "os/locked_file.hpp"

namespace amazons::host {

// Links stay as they are. With `shares`, a large file is a hard link if it can be.
inline void copy_folder(const fs::path& from, const fs::path& to, bool shares = false) {
  list_of(from).copy(from, to, shares);
}

// As that, but `to` appears whole or not at all.
void copy_folder_whole(const fs::path& from, const fs::path& to, bool shares = false);

// Also what a bot has made read-only. It removes what it can, and never throws.
void remove_folder(const fs::path& folder);

// Even a host that is killed leaves all of it or nothing. Throws if it stays.
void remove_folder_whole(const fs::path& folder);

// Unless a FolderInUse marks it. Nobody sees it half removed.
bool remove_if_unused(const fs::path& folder);

// A private folder that lasts as long as this object.
class ScratchFolder {
 public:
  explicit ScratchFolder(const fs::path& parent = fs::temp_directory_path());
  ScratchFolder(const ScratchFolder&) = delete;
  ~ScratchFolder() { remove_folder(path_); }

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
  FolderInUse in_use_;
};

bool is_scratch(const fs::path& path);

// The scratch folders that a killed host has left there. It never throws.
void remove_abandoned(const fs::path& parent);

}  // namespace amazons::host
