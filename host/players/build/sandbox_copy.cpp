#include "players/build/sandbox_copy.hpp"

#include <algorithm>

#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "os/system.hpp"

namespace amazons::host {

namespace {

constexpr std::size_t kLargestSandboxedFolder = 1024 * kMiB;

// As seen from inside.
constexpr const char* kBotFolder = "/bot";
constexpr const char* kHostFolder = "/amazons";
constexpr const char* kWorkFolder = "/work";

bool contains_home(const fs::path& folder) {
  const auto home = home_folder();
  return home && is_inside(full_path(*home), folder);
}

}  // namespace

SandboxCopy::SandboxCopy(const PlayerSpec& spec) : spec_(spec), copy_(scratch_.path() / "bot") {
  if (spec.in_process) {
    throw InputError("in-process would run it outside the sandbox. Leave that key out.");
  }
  if (spec.own_folder) {
    copy_own_folder();
  } else {
    copy_named_files();
  }
}

// An entry's bot.toml is not trusted: it gets its own folder, whatever else it names.
void SandboxCopy::copy_own_folder() {
  original_ = spec_.own_folder.value();
  const fs::path dir = spec_.dir.value_or(original_);
  if (!is_inside(dir, original_)) {
    throw InputError("dir is {}, but in the sandbox it must be within the bot's folder.",
                     shown(dir));
  }
  if (contains_home(original_) || !is_small_enough_to_copy(original_, kLargestSandboxedFolder)) {
    throw InputError(
        "its folder, {}, is over 1 GiB or is the home folder, so the sandbox will not "
        "copy it. Give the bot a smaller one.",
        shown(original_));
  }
  copy_folder(original_, copy_, [&](const fs::path& path) { return is_secret(path); });
  spec_.base = copy_;
  spec_.dir = in_copy(dir);
}

// The user typed this command, so the files that it names may lie anywhere.
void SandboxCopy::copy_named_files() {
  const bool plugin = spec_.kind->is_library;
  const Program program = locate_player(spec_);
  original_ = program.folder;
  own_files_ = program.files;
  notes_ = program.notes;
  fs::create_directories(copy_);
  if ((!plugin || spec_.dir) && !contains_home(original_) && is_small_enough_to_copy(original_)) {
    copy_folder(original_, copy_, [&](const fs::path& path) { return is_secret(path); });
  }
  for (const fs::path& file : own_files_) {
    if (is_inside(file, original_)) {
      fs::create_directories(in_copy(file).parent_path());
      fs::remove(in_copy(file));  // It may be a link to somewhere hidden.
      fs::copy_file(file, in_copy(file));
    } else if (!is_inside(file, "/usr")) {
      mounts_.push_back({file, file});
    }
  }
  spec_.command = program.words;
  if (plugin && is_inside(program.files.front(), original_)) {
    spec_.command = {in_copy(program.files.front()).string()};
  }
  spec_.base = copy_;
  spec_.dir = copy_;
}

bool SandboxCopy::is_secret(const fs::path& path) const {
  return std::ranges::count(spec_.sandbox->secret, path) > 0;
}

fs::path SandboxCopy::in_copy(const fs::path& original) const {
  return original == original_ ? copy_ : copy_ / original.lexically_relative(original_);
}

std::string SandboxCopy::with_original_paths(const std::string& text) const {
  return replace_all(replace_all(text, copy_.string(), shown(original_)), shown(copy_),
                     shown(original_));
}

Launch SandboxCopy::confine_build(Launch launch) const {
  return confine_to(std::move(launch), scratch_.path(), mounts_);
}

Launch SandboxCopy::confine_player(Launch launch, const fs::path& scratch) const {
  for (const char* const part : {"bot", "tmp", "work"}) remove_folder(scratch / part);
  copy_folder(copy_, scratch / "bot");
  std::vector<Mount> mounts = mounts_;
  if (spec_.kind->adapt != nullptr) {
    // The program is amazons-adapter, which lies outside the sandbox.
    std::string& word = *std::ranges::find_if(
        launch.words, [](const fs::path& path) { return path.stem() == "amazons-adapter"; });
    const fs::path program = word;
    mounts.push_back({program, kHostFolder / program.filename()});
    word = mounts.back().target.string();
    static const std::vector<fs::path> libraries = own_libraries_out_of_sight();
    for (const fs::path& library : libraries) {
      mounts.push_back({library, kHostFolder / library.filename()});
    }
    if (!libraries.empty()) {
      launch.words.insert(launch.words.begin(),
                          {"env", std::string("LD_LIBRARY_PATH=") + kHostFolder});
    }
  }
  if (spec_.kind->is_foreign) launch.quota.helpers = 2;  // The adapter, and its bot's supervisor.
  if (spec_.kind->plays_in_copies) {
    fs::create_directory(scratch / "work");
    mounts.push_back({scratch / "work", kWorkFolder, true});
    std::ranges::replace(launch.words, scratch.string(),
                         (kWorkFolder / scratch.filename()).string());
  }
  return confine_to(std::move(launch), scratch, std::move(mounts));
}

Launch SandboxCopy::confine_to(Launch launch, const fs::path& scratch,
                               std::vector<Mount> mounts) const {
  mounts.push_back({scratch / "bot", kBotFolder, true});
  for (std::string& word : launch.words) word = replace_all(word, copy_.string(), kBotFolder);
  launch.folder = replace_all(launch.folder.string(), copy_.string(), kBotFolder);
  fs::create_directory(scratch / "tmp");
  Quota& quota = launch.quota;
  quota.processes = spec_.sandbox->processes;
  quota.disk_mb = spec_.sandbox->disk_mb;
  quota.disk_folder = scratch;
  quota.bytes_given = size_on_disk(scratch) * (spec_.kind->plays_in_copies ? 2 : 1);
  return confine(std::move(launch), spec_.sandbox.value(), scratch / "tmp", mounts);
}

}  // namespace amazons::host
