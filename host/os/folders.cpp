#include "os/folders.hpp"

#include "core/base/platform.hpp"
#include "os/system.hpp"

namespace amazons::host {
namespace {

constexpr std::string_view kScratchPrefix = "amazons-scratch-";

fs::path unused_path(const fs::path& parent) {
  return parent / (std::string(kScratchPrefix) + random_digits(16));
}

void remove_by_force(const fs::path& path) {
  std::error_code ignored;
  if (fs::remove(path, ignored)) return;  // First, so that no link or junction is followed.
  if (fs::is_symlink(path, ignored)) return;
  fs::permissions(path, fs::perms::owner_all, ignored);
  for (fs::directory_iterator entry(path, ignored), end; entry != end; entry.increment(ignored))
    remove_by_force(entry->path());
  fs::remove(path, ignored);
}

}  // namespace

void copy_folder_whole(const fs::path& from, const fs::path& to, bool shares) {
  fs::create_directories(to.parent_path());
  const ScratchFolder draft(to.parent_path());
  copy_folder(from, draft.path() / "copy", shares);
  fs::rename(draft.path() / "copy", to);
}

void remove_folder(const fs::path& folder) {
  std::error_code error;
  // On Windows, GCC 12's remove_all never returns from a file that it cannot remove.
  if (!kOnWindows) fs::remove_all(folder, error);
  if (kOnWindows || error) remove_by_force(folder);
}

void remove_folder_whole(const fs::path& folder) {
  const fs::path aside = unused_path(folder.parent_path());
  fs::rename(folder, aside);
  remove_folder(aside);
}

bool remove_if_unused(const fs::path& folder) {
  const fs::path aside = unused_path(folder.parent_path());
  const bool is_unused = FolderInUse::rename_if_unused(folder, aside);
  if (is_unused) remove_folder(aside);
  return is_unused;
}

ScratchFolder::ScratchFolder(const fs::path& parent)
    : path_(unused_path(fs::canonical(parent))), in_use_(path_) {}

bool is_scratch(const fs::path& path) {
  return path.filename().string().starts_with(kScratchPrefix);
}

void remove_abandoned(const fs::path& parent) {
  std::error_code ignored;
  for (fs::directory_iterator entry(parent, ignored), end; entry != end; entry.increment(ignored)) {
    if (is_scratch(entry->path())) remove_if_unused(entry->path());
  }
}

}  // namespace amazons::host
