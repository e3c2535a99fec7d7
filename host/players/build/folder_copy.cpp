#include "players/build/folder_copy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <random>

#include "core/base/platform.hpp"

namespace amazons::host {

namespace {

constexpr std::string_view kScratchPrefix = "amazons-scratch-";

// A bot's folder may be the temporary folder itself.
bool is_scratch(const fs::path& path) {
  return path.filename().string().starts_with(kScratchPrefix);
}

bool fits(const fs::path& folder, std::uintmax_t& room) {
  constexpr std::uintmax_t kLeastCost = 4 * kKiB;  // Many tiny files are as slow as a large one.
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
    if (is_scratch(entry->path())) continue;
    const fs::file_type type = entry->symlink_status(error).type();
    const std::uintmax_t size = type == fs::file_type::regular ? entry->file_size(error) : 0;
    const std::uintmax_t cost = std::max(error ? 0 : size, kLeastCost);
    if (cost > room) return false;
    room -= cost;
    if (type == fs::file_type::directory && !fits(entry->path(), room)) return false;
  }
  return true;
}

void copy_entry(const fs::path& source, const fs::path& from, const fs::path& to,
                const PathTest& leave_out) {
  const fs::path copy = source == from ? to : to / source.lexically_relative(from);
  std::error_code error;
  const fs::file_type type = fs::symlink_status(source, error).type();
  if (type == fs::file_type::directory) {
    fs::create_directories(copy);
    for (const fs::path& entry : entries_of(source)) {
      if (!is_scratch(entry) && !leave_out(entry)) copy_entry(entry, from, to, leave_out);
    }
  } else if (type == fs::file_type::symlink) {
    const fs::path target = full_path(source.parent_path() / fs::read_symlink(source));
    fs::create_symlink(
        is_inside(target, from) ? target.lexically_relative(source.parent_path()) : target, copy);
  } else if (type == fs::file_type::regular && fs::copy_file(source, copy, error)) {
    // Build tools and Python's cache judge a file by its time.
    fs::last_write_time(copy, fs::last_write_time(source, error), error);
  } else if (error && error != std::errc::no_such_file_or_directory &&
             error != std::errc::permission_denied) {
    // The bot could not have read a vanished or forbidden file either.
    std::error_code unknown;
    // GCC's library can report a full disk as an I/O error.
    if (error == std::errc::io_error &&
        fs::space(copy.parent_path(), unknown).available < fs::file_size(source, unknown)) {
      error = std::make_error_code(std::errc::no_space_on_device);
    }
    throw std::system_error(error, "cannot copy " + shown(source));
  }
}

void remove_by_force(const fs::path& path) {
  std::error_code ignored;
  if (fs::remove(path, ignored)) return;  // First, so that no link or junction is followed.
  if (fs::is_symlink(path, ignored)) return;
  fs::permissions(path, fs::perms::owner_all, ignored);
  for (const fs::path& entry : entries_of(path)) remove_by_force(entry);
  fs::remove(path, ignored);
}

void remove_abandoned(const fs::path& parent) {
  // A new one may not be marked yet.
  const auto old_enough = fs::file_time_type::clock::now() - std::chrono::minutes(1);
  for (const fs::path& path : entries_of(parent)) {
    std::error_code error;
    if (is_scratch(path) && fs::last_write_time(path, error) < old_enough &&
        !FolderInUse::check(path)) {
      remove_folder(path);
    }
  }
}

}  // namespace

bool is_small_enough_to_copy(const fs::path& folder, std::uintmax_t limit) {
  return fits(folder, limit);
}

std::uintmax_t size_of_copy(const fs::path& folder) {
  std::uintmax_t room = UINTMAX_MAX;
  fits(folder, room);
  return UINTMAX_MAX - room;
}

void copy_folder(const fs::path& from, const fs::path& to, const PathTest& leave_out) {
  copy_entry(from, from, to, leave_out);
}

void remove_folder(const fs::path& folder) {
  std::error_code error;
  // On Windows, GCC 12's remove_all never returns from a file that it cannot remove.
  if (!kOnWindows) fs::remove_all(folder, error);
  if (kOnWindows || error) remove_by_force(folder);
}

ScratchFolder::ScratchFolder(fs::path path) : path_(std::move(path)) {
  if (!is_scratch(path_)) throw std::invalid_argument(path_.string() + " is not a scratch folder");
  fs::create_directories(path_);
  fs::permissions(path_, fs::perms::owner_all);
  in_use_.emplace(path_);
  static std::once_flag swept;
  std::call_once(swept, remove_abandoned, path_.parent_path());
}

fs::path ScratchFolder::unused_path() {
  std::random_device random;
  return fs::canonical(fs::temp_directory_path()) /
         fmt::format("{}{:08x}{:08x}", kScratchPrefix, random(), random());
}

}  // namespace amazons::host
