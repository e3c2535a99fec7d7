// Puts a bot's files into a folder of their own, whatever they came in. Each function throws an
// InputError that the bot's author can act on.
#pragma once

#include <string>

#include "core/base/sizes.hpp"
#include "os/archive.hpp"

namespace amazons::host {

// What one bot's files may still take, all its archives together.
struct Room {
  static constexpr std::uintmax_t kBytes = 256 * kMiB;
  static constexpr std::size_t kFiles = 10'000;

  std::uintmax_t bytes = kBytes;
  std::size_t files = kFiles;

  void take(std::size_t more_files, std::uintmax_t more_bytes);
};

// By its last name: what an editor, an archiver or a package manager has left there.
bool is_clutter(const fs::path& path);

// A name that a journal can hold: each byte that is not UTF-8 is written as %XX.
std::string storable_name(std::string_view name);

// The parts of a member's path, with any "..", and with "/" first if it begins at the root.
std::vector<std::string> parts_of(const std::string& path);

// Into `folder`, at its path without the first `skipped` parts.
void unpack_member(const ArchiveMember& member, std::size_t skipped, const fs::path& folder,
                   Room& room);

// A file, or a folder with all that is in it, becomes `to`.
void copy_sources(const fs::path& from, const fs::path& to, Room& room);

// Opens the archives in it for as long as it holds no program: beside one they are its data. Then
// it takes out the folders that only wrap another.
void unwrap(const fs::path& folder, Room& room);

}  // namespace amazons::host
