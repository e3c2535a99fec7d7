#include "bots/store/cache.hpp"

#include <fmt/format.h>
#include <atomic>
#include <map>
#include <mutex>

#include "core/base/text.hpp"
#include "os/folders.hpp"
#include "os/process/sandbox.hpp"
#include "os/sha256.hpp"
#include "os/system.hpp"

namespace amazons::host {
namespace {

constexpr std::string_view kSizeFile = "size";  // It is written last, and touched at each use.
constexpr std::uintmax_t kLeastSizeOfSlot = 512 * kKiB;  // So that their number is bounded too.

fs::path make_cache_folder() try {
  const fs::path folder = user_folder("XDG_CACHE_HOME", ".cache").value();
  fs::create_directories(folder);
  fs::permissions(folder, fs::perms::owner_all);  // It holds other people's sources.
  if (!is_file(folder / "CACHEDIR.TAG")) {
    const FolderLock one_at_a_time(folder);
    write_file(folder / "CACHEDIR.TAG", "Signature: 8a477f597d28d172789f06886806bc55\n");
  }
  return full_path(folder);
} catch (const std::exception&) {
  static const ScratchFolder temporary;
  return temporary.path();
}

// True the first time.
bool hold(const fs::path& slot) {
  static std::mutex mutex;
  static std::map<fs::path, FolderInUse> held;
  const std::scoped_lock lock(mutex);

  return held.try_emplace(slot, slot).second;
}

void empty_slot(const fs::path& slot) {
  fs::remove(slot / kSizeFile);
  for (const fs::path& path : entries_of(slot)) {
    if (!path.filename().string().starts_with('.')) remove_folder(path);
  }
}

// A look at every slot after each new one would take a class's time squared.
void trim_now_and_then(std::uintmax_t bytes_added) {
  constexpr std::uintmax_t kBetweenTrims = kLargestCache / 8;
  static std::atomic<std::uintmax_t> added = kBetweenTrims;
  if ((added += bytes_added) < kBetweenTrims) return;
  added = 0;
  trim_cache(kLargestCache);
}

}  // namespace

const fs::path& cache_folder() {
  static const fs::path folder = make_cache_folder();
  return folder;
}

std::string digest_of(const std::function<void(const ByteSink&)>& write) {
  std::string text;
  for (const std::uint8_t byte : sha256(write)) text += fmt::format("{:02x}", byte);
  return text.substr(0, 40);  // Windows has little room for a path.
}

fs::path cache_slot(const std::string& name, const std::function<bool(const fs::path&)>& is_whole,
                    const std::function<void(const fs::path&)>& fill) {
  fs::path slot = cache_folder() / name;
  const bool is_new_here = hold(slot);
  const FolderLock one_at_a_time(slot);
  if (is_file(slot / kSizeFile) && (!is_new_here || is_whole(slot))) {
    fs::last_write_time(slot / kSizeFile, fs::file_time_type::clock::now());
    return slot;
  }
  empty_slot(slot);
  try {
    fill(slot);
  } catch (...) {
    empty_slot(slot);
    throw;
  }
  const auto size = std::max<std::uintmax_t>(size_on_disk(slot), kLeastSizeOfSlot);
  write_file(slot / kSizeFile, std::to_string(size));
  trim_now_and_then(size);
  return slot;
}

void trim_cache(std::uintmax_t most_bytes) {
  std::multimap<fs::file_time_type, std::pair<fs::path, std::uintmax_t>> by_age;
  std::uintmax_t total = 0;
  for (const fs::path& slot : entries_of(cache_folder())) {
    std::error_code unfinished;
    const auto used = fs::last_write_time(slot / kSizeFile, unfinished);
    std::uintmax_t size = 0;
    std::ifstream(slot / kSizeFile) >> size;
    if (unfinished && is_folder(slot)) remove_if_unused(slot);
    if (!unfinished) by_age.emplace(used, std::pair(slot, size));
    total += size;
  }
  for (const auto& [used, slot] : by_age) {
    if (total > most_bytes && remove_if_unused(slot.first)) total -= slot.second;
  }
}

}  // namespace amazons::host
