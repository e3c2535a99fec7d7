#include "players/changes/code_snapshot.hpp"

#include <algorithm>
#include <set>

#include "core/base/platform.hpp"
#include "players/changes/fingerprint.hpp"
#include "players/check/trial.hpp"

namespace amazons::host {

namespace {

constexpr std::size_t kMostFilesWatched = 1000;  // Each is looked at after each game.
constexpr std::uintmax_t kLargestSnapshotOfCode = 256 * kMiB;

bool is_text(const fs::path& file) try {
  return read_start_of_file(file, kKiB).find('\0') == std::string::npos;
} catch (const InputError&) {
  return false;
}

std::set<fs::path> code_of(const PreparedPlayer& prepared) {
  const Program& program = prepared.program;
  std::set<fs::path> files;
  for (const fs::path& file : program.files) {
    const bool is_program = file == full_path(program.folder / program.words.front());
    if (is_program || is_code(file)) files.insert(file);
  }
  // A script or a class finds its modules in its folder, which may be anyone's if no bot.toml
  // claims it.
  const bool has_modules =
      !prepared.in_place && (program.words.size() > 1 || std::ranges::any_of(files, is_text));
  const auto& own_folder = prepared.spec.own_folder;
  for (int depth = own_folder ? kDeepestSource : 1; (own_folder || has_modules) && depth >= 0;
       --depth) {
    const auto found = code_in(own_folder.value_or(program.folder), depth);
    if (found.size() > kMostFilesWatched) continue;
    files.insert(found.begin(), found.end());
    break;
  }
  return files;
}

}  // namespace

CodeSnapshot::Stamp CodeSnapshot::Stamp::of(const fs::path& file) {
  std::error_code gone;
  return {fs::file_size(file, gone), fs::last_write_time(file, gone)};
}

CodeSnapshot::CodeSnapshot(PreparedPlayer original, bool was_sound, NoteListener on_note)
    : original_(std::move(original)), was_sound_(was_sound), on_note_(std::move(on_note)) {
  std::uintmax_t size = 0;
  for (const fs::path& file : code_of(original_)) {
    size += files_.emplace_back(file, Stamp::of(file)).second.size;
  }
  // An in-place bot needs its real folder, and on Windows a link takes a privilege.
  if (kOnWindows || original_.in_place || size > kLargestSnapshotOfCode) return;
  try {
    copy_code();
  } catch (const std::system_error&) {
    mirror_.reset();  // It may never be needed. If it is, the run stops.
  }
}

void CodeSnapshot::copy_code() {
  mirror_ = std::make_unique<ScratchFolder>();
  fs::create_directories(mirrored(original_.program.folder));
  for (const auto& [file, stamp] : files_) {
    fs::create_directories(mirrored(file).parent_path());
    fs::copy_file(file, mirrored(file));
    fs::last_write_time(mirrored(file), stamp.written);  // Python's cache judges a file by it.
  }
}

bool CodeSnapshot::has_changed() {
  const auto differs = [](const auto& file) { return Stamp::of(file.first) != file.second; };
  if (!changed_ && std::ranges::any_of(files_, differs)) changed_ = true;
  return changed_;
}

const PreparedPlayer& CodeSnapshot::copy() {
  const std::scoped_lock lock(mutex_);
  if (copy_) return *copy_;
  const std::string name = excerpt(original_.spec.name);
  try {
    copy_ = make_copy();
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(fmt::format(
        "{} has changed during the run, and no copy of it can stand in: {}\nPut it back as it was, "
        "or resume with --accept-changes",
        name, error.what()));
  }
  on_note_(
      fmt::format("{} has changed during the run, so it plays on from a copy of what was entered. "
                  "Any new files that it writes there will not be kept.",
                  name));
  return *copy_;
}

fs::path CodeSnapshot::mirrored(const fs::path& path) const {
  return mirror_->path() / "root" / path.relative_path();
}

// So the copy finds its data, and whatever lies around it, by the same relative paths.
void CodeSnapshot::link_all_else(const fs::path& folder) const {
  const bool is_copied_for_games =
      original_.spec.kind->plays_in_copies && is_inside(folder, original_.program.folder);
  for (const fs::path& entry : entries_of(folder)) {
    const fs::path link = mirrored(entry);
    if (fs::is_directory(fs::symlink_status(link))) {
      link_all_else(entry);
    } else if (fs::exists(fs::symlink_status(link))) {
      continue;
    } else if (is_copied_for_games) {
      copy_folder(entry, link);  // Through a link, its games would write to one another's files.
    } else {
      fs::create_symlink(entry, link);
    }
  }
}

PreparedPlayer CodeSnapshot::make_copy() const {
  if (!mirror_) throw std::runtime_error("none could be kept.");
  if (!is_folder(original_.program.folder)) throw std::runtime_error("its folder is gone.");
  const std::string folder = original_.program.folder.string();
  for (const auto& [file, stamp] : files_) {
    if (is_text(mirrored(file)) &&
        read_start_of_file(mirrored(file), kMiB).find(folder) != std::string::npos) {
      throw std::runtime_error(shown(file) + " names the bot's folder by its full path.");
    }
  }
  link_all_else(original_.program.folder.root_path());

  PreparedPlayer copy = original_;
  copy.program.folder = mirrored(copy.program.folder);
  for (const auto& [file, stamp] : files_) {
    std::ranges::replace(copy.program.words, file.string(), mirrored(file).string());
    std::ranges::replace(copy.program.files, file, mirrored(file));
  }
  const auto player = start_player(copy);
  if (const auto fault = was_sound_ ? first_fault(*player, copy.spec) : std::nullopt)
    throw std::runtime_error(*fault);
  return copy;
}

}  // namespace amazons::host
