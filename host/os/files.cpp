#include "os/files.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "core/base/errors.hpp"
#include "core/base/platform.hpp"
#include "core/base/text.hpp"
#include "os/machine_fault.hpp"

namespace amazons::host {

namespace {

fs::file_status status_of(const fs::path& path) {
  std::error_code ignored;
  return fs::status(path, ignored);
}

[[noreturn]] void fail_too_large(const fs::path& path, std::size_t limit) {
  throw InputError("{} is over the limit of {} MiB for such a file. Use a smaller one.",
                   shown(path), limit / kMiB);
}

}  // namespace

std::ifstream open_file(const fs::path& path, std::size_t limit) {
  if (is_folder(path)) throw InputError("{} is a folder. Name a file.", shown(path));
  std::ifstream file(path, std::ios::binary);
  if (!file) {
    const std::error_code error(errno, std::generic_category());
    if (is_machine_fault(error)) throw std::system_error(error, "cannot read " + shown(path));
    throw InputError("{} cannot be read: {}.", shown(path), error.message());
  }
  if (is_file(path) && fs::file_size(path) > limit) fail_too_large(path, limit);
  return file;
}

std::string read_start_of_file(const fs::path& path, std::size_t limit) {
  std::ifstream file = open_file(path);
  std::string bytes;
  std::array<char, 16 * kKiB> block{};
  while (file && bytes.size() < limit) {
    const std::size_t wanted = std::min(block.size(), limit - bytes.size());
    file.read(block.data(), static_cast<std::streamsize>(wanted));
    bytes.append(block.data(), static_cast<std::size_t>(file.gcount()));
  }
  return bytes;
}

std::string read_file(const fs::path& path, std::size_t limit) {
  std::string bytes = read_start_of_file(path, limit + 1);
  if (bytes.size() > limit) fail_too_large(path, limit);
  return bytes;
}

void write_file(const fs::path& path, std::string_view bytes) {
  stream_to_file(path, [&](std::ostream& file) { file << bytes; });
}

void stream_to_file(const fs::path& path, const std::function<void(std::ostream&)>& write) {
  std::error_code ignored;  // Opening the file reports it.
  fs::create_directories(path.parent_path(), ignored);
  std::ofstream file(path, std::ios::binary);
  if (file) write(file);
  if (file.is_open()) file.close();
  if (!file) throw std::system_error(errno, std::generic_category(), "cannot write " + shown(path));
}

bool is_file(const fs::path& path) { return fs::is_regular_file(status_of(path)); }
bool is_folder(const fs::path& path) { return fs::is_directory(status_of(path)); }
bool path_exists(const fs::path& path) { return fs::exists(status_of(path)); }

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::error_code ignored;
  std::vector<fs::path> entries(fs::directory_iterator(folder, ignored), {});
  std::ranges::sort(entries);
  return entries;
}

std::optional<fs::path> find_file(const fs::path& folder, std::string_view name) {
  if (is_file(folder / name)) return folder / name;
  for (const fs::path& entry : entries_of(folder)) {
    if (equal_ignoring_case(entry.filename().string(), name) && is_file(entry)) return entry;
  }
  return std::nullopt;
}

fs::path full_path(const fs::path& path) {
  const fs::path absolute = fs::absolute(path);
  if (is_folder(absolute)) return fs::canonical(absolute);
  std::error_code error;
  const fs::path folder = fs::canonical(absolute.parent_path(), error);
  return error ? absolute : folder / absolute.filename();
}

bool is_inside(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
         folder.end();
}

std::string path_key(std::string_view path) { return kOnWindows ? lower(path) : std::string(path); }

std::string shown(const fs::path& path) {
  std::error_code ignored;
  const fs::path here = fs::current_path(ignored);
  const bool below = here.has_relative_path() && is_inside(path, here);
  return (below ? path.lexically_relative(here) : path).string();
}

}  // namespace amazons::host
