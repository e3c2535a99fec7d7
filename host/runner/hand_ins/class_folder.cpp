#include "runner/hand_ins/class_folder.hpp"

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "players/spec.hpp"
#include "runner/hand_ins/download_names.hpp"
#include "sources/unpack.hpp"

namespace amazons::host {

namespace {

constexpr std::size_t kMostMembers = 500'000;

// How many folders wrap the whole class, as when a teacher has zipped class/.
std::size_t wrapping_of(const fs::path& archive) {
  std::optional<Words> common;
  std::size_t members = 0;
  for_each_member(archive, [&](const ArchiveMember& member) {
    if (++members > kMostMembers)
      throw InputError("it has over {} files, which is the limit", kMostMembers);
    Words parts = parts_of(member.path);
    if (member.kind == ArchiveMember::Kind::folder || parts.empty() || parts.front() == ".." ||
        parts.front() == "/" || std::ranges::any_of(parts, is_clutter)) {
      return;
    }
    parts.pop_back();
    if (!common) common = parts;
    common->erase(std::ranges::mismatch(*common, parts).in1, common->end());
  });
  const Words folders = common.value_or(Words());
  return std::ranges::find_if(
             folders, [](const std::string& name) { return owner_in_download(name).has_value(); }) -
         folders.begin();
}

}  // namespace

ClassFolder::ClassFolder(const fs::path& source, const NoteListener& on_note)
    : source_(source), folder_(source) {
  if (is_folder(source)) return;
  if (!is_file(source))
    throw InputError("there is no folder or archive {}. Check the path.", shown(source));
  try {
    unpack(on_note);
  } catch (const InputError& error) {
    throw InputError(
        "{} cannot be unpacked: {}. Download it again, or give a folder of the hand-ins.",
        shown(source), error.what());
  }
}

void ClassFolder::unpack(const NoteListener& on_note) {
  unpacked_ = std::make_unique<ScratchFolder>();
  folder_ = unpacked_->path() / "class";
  fs::create_directory(folder_);
  const std::size_t wrapping = wrapping_of(source_);
  std::map<fs::path, Room> rooms;
  for_each_member(source_, [&](const ArchiveMember& member) {
    const Words parts = parts_of(member.path);
    if (parts.size() <= wrapping || std::ranges::any_of(parts, is_clutter)) return;
    if (parts.front() == ".." || parts.front() == "/" || parts[wrapping] == "..") {
      on_note(fmt::format("{} in {} is left out, since its path leaves the archive.",
                          excerpt(member.path, 200), shown(source_)));
      return;
    }
    // Each is unpacked as if it were alone, so that no student's path can lead into another's
    // folder.
    const fs::path item = folder_ / parts[wrapping];
    if (problems_.contains(item)) return;
    try {
      unpack_member(member, wrapping + 1, item, rooms[item]);
    } catch (const InputError& error) {
      problems_[item] = fmt::format("its files cannot be unpacked: {}.", error.what());
      remove_folder(item);
    }
  });
}

std::map<fs::path, std::string> ClassFolder::items() const {
  std::map<fs::path, std::string> items = problems_;
  for (const fs::path& path : entries_of(folder_)) items.try_emplace(path);
  return items;
}

}  // namespace amazons::host
