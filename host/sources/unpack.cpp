#include "sources/unpack.hpp"

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "os/files.hpp"
#include "os/interrupt.hpp"
#include "players/build/folder_copy.hpp"
#include "players/find/bot_file.hpp"
#include "sources/survey.hpp"

namespace amazons::host {

namespace {

constexpr int kMostArchivesInArchives = 4;
constexpr std::size_t kDeepestPath = 40;
constexpr std::size_t kLongestName = 255;

// Nothing if it leaves the folder.
std::optional<fs::path> path_inside(const std::vector<std::string>& parts, std::size_t skipped) {
  fs::path path;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (parts[i] == "/" || (parts[i] == ".." && path.empty())) return std::nullopt;
    if (i >= skipped) path = parts[i] == ".." ? path.parent_path() : path / parts[i];
  }
  return path;
}

void write_member(const ArchiveMember& member, const fs::path& file, Room& room) {
  Room(room).take(0, member.size);  // An honest size is refused before anything is written.
  stream_to_file(file, [&](std::ostream& out) {
    member.read([&](std::string_view bytes) {
      room.take(0, bytes.size());
      out << bytes;
    });
  });
  if (member.is_executable) fs::permissions(file, fs::perms::owner_exec, fs::perm_options::add);
}

void open_archive(const fs::path& archive, const fs::path& top, Room& room) try {
  fs::path folder = archive.parent_path() / archive_stem(archive).value();
  while (path_exists(folder)) folder += "_";
  for_each_member(archive,
                  [&](const ArchiveMember& member) { unpack_member(member, 0, folder, room); });
  fs::remove(archive);
} catch (const MissingTool&) {
  throw;
} catch (const InputError& error) {
  throw InputError("{} cannot be unpacked: {}. Pack just the bot's own files again, as a .zip.",
                   excerpt(archive.lexically_relative(top).string(), 200), error.what());
}

}  // namespace

void Room::take(std::size_t more_files, std::uintmax_t more_bytes) {
  if (more_files > files || more_bytes > bytes) {
    throw InputError("it comes to over {} MiB or {} files, which is the limit", kBytes / kMiB,
                     kFiles);
  }
  files -= more_files;
  bytes -= more_bytes;
}

bool is_clutter(const fs::path& path) {
  constexpr std::array kNames{"__MACOSX", "__pycache__", ".DS_Store",      "Thumbs.db",
                              ".git",     ".vs",         ".idea",          ".venv",
                              "venv",     "CMakeFiles",  "CMakeCache.txt", ".amazons-lock"};
  const std::string name = path.filename().string();
  return name.starts_with("._") || std::ranges::count(kNames, name) > 0;
}

std::string storable_name(std::string_view name) {
  if (is_utf8(name)) return std::string(name);
  std::string escaped;
  for (const unsigned char byte : name) {
    escaped += byte < 0x80 ? std::string(1, static_cast<char>(byte)) : fmt::format("%{:02X}", byte);
  }
  return escaped;
}

std::vector<std::string> parts_of(const std::string& path) {
  const std::string plain = replace_all(path, "\\", "/");
  std::vector<std::string> parts;
  if (plain.starts_with('/') || plain.find(":/") == 1) parts.emplace_back("/");
  for (std::string_view rest = plain; !rest.empty(); take_any_of(rest, "/")) {
    const std::string_view part = take_while(rest, [](char c) { return c != '/'; });
    if (!part.empty() && part != ".") parts.push_back(storable_name(part));
  }
  return parts;
}

void unpack_member(const ArchiveMember& member, std::size_t skipped, const fs::path& folder,
                   Room& room) {
  using Kind = ArchiveMember::Kind;
  throw_if_interrupted();
  const std::vector<std::string> parts = parts_of(member.path);
  const auto path = path_inside(parts, skipped);
  const std::string name = excerpt(member.path, 200);
  if (!path) throw InputError("the path {} leaves its folder", name);
  if (std::ranges::any_of(parts, is_clutter)) return;
  const auto is_too_long = [](const std::string& part) { return part.size() > kLongestName; };
  if (parts.size() > kDeepestPath || path->native().size() > kKiB ||
      std::ranges::any_of(parts, is_too_long)) {
    throw InputError("the path {} is too long", name);
  }
  const fs::path to = path->empty() ? folder : folder / *path;
  for (fs::path parent = to.parent_path(); is_inside(parent, folder);
       parent = parent.parent_path()) {
    if (is_file(parent)) throw InputError("{} lies inside a file", name);
    if (!is_folder(parent)) room.take(1, 0);
  }
  room.take(1, 0);
  if (member.kind == Kind::folder || is_folder(to)) return;
  if (member.kind == Kind::file) write_member(member, to, room);
  if (member.kind != Kind::link) return;

  // A link becomes a copy, so that no later member can be written through it.
  const auto target = path_inside(parts_of(member.target), skipped);
  if (!target) throw InputError("the link {} leaves its folder", name);
  if (is_file(folder / *target) && !path_exists(to)) copy_sources(folder / *target, to, room);
}

void copy_sources(const fs::path& from, const fs::path& to, Room& room) {
  const fs::path source = fs::weakly_canonical(from);
  fs::create_directories(to.parent_path());
  room.take(1, is_file(source) ? fs::file_size(source) : 0);
  copy_folder(source, to, [&](const fs::path& path) {
    if (is_clutter(path)) return true;
    std::error_code ignored;
    room.take(1, fs::is_regular_file(fs::symlink_status(path, ignored))
                     ? fs::file_size(path, ignored)
                     : 0);
    return false;
  });
}

void unwrap(const fs::path& folder, Room& room) {
  for (int depth = 0; depth < kMostArchivesInArchives; ++depth) {
    std::vector<fs::path> archives = files_under(folder);
    std::erase_if(archives, [](const fs::path& file) { return !archive_stem(file); });
    if (archives.empty() || find_bot_file(folder) || Survey(folder).has_bot()) break;
    for (const fs::path& archive : archives) open_archive(archive, folder, room);
  }
  for (auto inside = entries_of(folder);
       inside.size() == 1 && fs::is_directory(fs::symlink_status(inside[0]));
       inside = entries_of(folder)) {
    const fs::path aside = folder.parent_path() / ".unwrapped";
    fs::rename(inside[0], aside);
    fs::remove(folder);
    fs::rename(aside, folder);
  }
}

}  // namespace amazons::host
