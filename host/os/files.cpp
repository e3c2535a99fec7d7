#include "os/files.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "core/base/digest.hpp"
#include "core/base/errors.hpp"
#include "core/base/platform.hpp"
#include "core/base/text.hpp"
#include "os/machine_fault.hpp"

namespace amazons::host {

namespace {

fs::file_status status_of(const fs::path& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  throw_if_machine_fault(error, path);
  return status;
}

[[noreturn]] void fail_too_large(const fs::path& path, std::size_t limit) {
  throw InputError("{} is over the limit of {} MiB for such a file. Use a smaller one.",
                   shown(path), limit / kMiB);
}

}  // namespace

void throw_if_machine_fault(std::error_code error, const fs::path& path) {
  if (is_machine_fault(error)) throw std::system_error(error, "cannot read " + shown(path));
}

std::ifstream open_file(const fs::path& path, std::size_t limit) {
  if (is_folder(path)) throw InputError("{} is a folder. Name a file.", shown(path));
  std::ifstream file(path, std::ios::binary);
  if (!file) {
    const std::error_code error(errno, std::generic_category());
    throw_if_machine_fault(error, path);
    throw InputError("{} cannot be read: {}.", shown(path), error.message());
  }
  if (is_file(path) && fs::file_size(path) > limit) fail_too_large(path, limit);
  file.exceptions(std::ios::badbit);  // Or a failure would pass for the end of the file.
  return file;
}

void read_in_blocks(const fs::path& path, const ByteSink& take, std::size_t limit) {
  std::ifstream file = open_file(path);
  std::array<char, 64 * kKiB> block;
  while (file && limit > 0) {
    file.read(block.data(), static_cast<std::streamsize>(std::min(block.size(), limit)));
    const auto count = static_cast<std::size_t>(file.gcount());
    take({block.data(), count});
    limit -= count;
  }
}

std::string read_start_of_file(const fs::path& path, std::size_t limit) {
  std::string bytes;
  read_in_blocks(path, [&](std::string_view block) { bytes += block; }, limit);
  return bytes;
}

std::string read_file(const fs::path& path, std::size_t limit) {
  std::string bytes = read_start_of_file(path, std::max(limit, limit + 1));
  if (bytes.size() > limit) fail_too_large(path, limit);
  return bytes;
}

void write_file(const fs::path& path, std::string_view bytes) {
  stream_to_file(path, [&](std::ostream& file) { file << bytes; });
}

void stream_to_file(const fs::path& path, const std::function<void(std::ostream&)>& write) {
  // A device or a pipe, such as /dev/stdout, must not be replaced.
  const bool is_stream = fs::is_other(status_of(path));
  Digest name;
  name.add(path.filename().string());
  const fs::path draft = is_stream ? path : path.parent_path() / (".draft-" + name.text());
  std::error_code error;
  if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
  try {
    if (error) throw std::system_error(error, "cannot write " + shown(path));
    if (!is_stream) fs::remove(draft, error);  // A bot may have left a link there.
    std::ofstream file(draft, std::ios::binary);
    if (file) write(file);
    if (file.is_open()) file.close();
    if (!file)
      throw std::system_error(errno, std::generic_category(), "cannot write " + shown(path));
    if (!is_stream) fs::rename(draft, path, error);
    if (error) throw std::system_error(error, "cannot write " + shown(path));
  } catch (...) {
    if (!is_stream) fs::remove(draft, error);
    throw;
  }
}

bool is_file(const fs::path& path) { return fs::is_regular_file(status_of(path)); }
bool is_folder(const fs::path& path) { return fs::is_directory(status_of(path)); }
bool path_exists(const fs::path& path) { return fs::exists(status_of(path)); }

void for_each_entry(const fs::path& folder, const std::function<void(const fs::path&)>& visit) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error))
    visit(entry->path());
  throw_if_machine_fault(error, folder);
}

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::vector<fs::path> entries;
  for_each_entry(folder, [&](const fs::path& path) { entries.push_back(path); });
  std::ranges::sort(entries, {}, &fs::path::native);
  return entries;
}

bool is_forbidden(const fs::path& path) {
  std::error_code error;
  if (is_folder(path))
    return fs::directory_iterator(path, error) == fs::directory_iterator() &&
           error == std::errc::permission_denied;
  return is_file(path) && !std::ifstream(path) && errno == EACCES;
}

bool is_executable(const fs::path& file) {
  return !kOnWindows && (status_of(file).permissions() & fs::perms::owner_exec) != fs::perms::none;
}

std::optional<fs::path> find_file(const fs::path& folder, std::string_view name) {
  if (is_file(folder / name)) return folder / name;
  for (const fs::path& entry : entries_of(folder)) {
    if (equal_ignoring_case(entry.filename().string(), name) && is_file(entry)) return entry;
  }
  return std::nullopt;
}

fs::path full_path(const fs::path& path) {
  const fs::path absolute = fs::absolute(path.empty() ? "." : path);
  if (is_folder(absolute)) return fs::canonical(absolute);
  std::error_code error;
  const fs::path folder = fs::canonical(absolute.parent_path(), error);
  return error ? absolute : folder / absolute.filename();
}

bool is_inside(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
         folder.end();
}

bool is_inside_any(const fs::path& path, const std::vector<fs::path>& folders) {
  return std::ranges::any_of(folders, [&](const auto& folder) { return is_inside(path, folder); });
}

fs::path moved(const fs::path& path, const fs::path& from, const fs::path& to) {
  if (!is_inside(path, from)) return path;
  return path == from ? to : to / path.lexically_relative(from);
}

std::string path_key(std::string_view path) { return kOnWindows ? lower(path) : std::string(path); }

std::string shown(const fs::path& path) {
  std::error_code ignored;
  const fs::path here = fs::current_path(ignored);
  const bool below = here.has_relative_path() && is_inside(path, here);
  return (below ? path.lexically_relative(here) : path).string();
}

}  // namespace amazons::host
