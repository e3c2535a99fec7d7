#include "bots/spec/own_files.hpp"

#include <set>

#include "core/base/text.hpp"
#include "core/journal/header.hpp"
#include "os/folders.hpp"
#include "os/system.hpp"

namespace amazons::host {
namespace {

constexpr Room kSmallFolder{64 * kMiB, 1000};
constexpr std::size_t kMostBytesSearched = 16 * kMiB;

bool is_named(const fs::path& path, std::initializer_list<std::string_view> names) {
  return is_among(path.string(), names);
}

bool add_if_small(FileList& files, const fs::path& folder, Room& room) try {
  if (holds_home_or_temporary_folder(folder)) return false;
  Room small = kSmallFolder;
  files.add(folder, small);
  room.take(small.files, small.bytes);
  return true;
} catch (const InputError&) {
  return false;
}

// Follows the names in a bot's files to other files, as from `import board` and open("net.bin").
class MentionSearch {
 public:
  MentionSearch(FileList& files, Room& room) : files_(files), room_(room) {}

  void run(const Program& program) {
    hear(join(program.words, " "));
    large_folders_.insert(program.folder);
    for (const fs::path& file : program.files) {
      take(file);
      large_folders_.insert(file.parent_path());
    }
    for (std::size_t known = 0; known < names_.size();) {
      known = names_.size();
      for (const fs::path& folder : std::set(large_folders_)) search(folder);
    }
  }

 private:
  void hear(std::string_view text) {
    const auto is_in_name = [](unsigned char c) {
      return std::isalnum(c) != 0 || c == '_' || c == '-' || c == '.' || c >= 0x80;
    };
    for (; !text.empty(); take_while(text, std::not_fn(is_in_name))) {
      std::string_view name = take_while(text, is_in_name);
      if (name.size() < 2) continue;
      names_.emplace(name);
      names_.emplace(name.substr(0, name.find('.')));
    }
  }

  void take(const fs::path& file) {
    files_.add(file, room_);
    hear(read_start_of_file(file, kMostBytesSearched));
  }

  void search(const fs::path& folder) {
    for_each_entry(folder, [&](const fs::path& path) {
      const bool is_module =
          is_named(path.extension(), {".py", ".js", ".class", ".rb", ".lua", ".m"});
      const std::string name = (is_module ? path.stem() : path.filename()).string();
      if (!names_.contains(name.substr(0, name.find('$'))) || name.starts_with('.') ||
          files_.items().contains(path) || large_folders_.contains(path) || files_.leaves_out(path))
        return;
      if (is_file(path)) take(path);
      if (is_folder(path) && !add_if_small(files_, path, room_)) large_folders_.insert(path);
    });
  }

  FileList& files_;
  Room& room_;
  std::set<std::string, std::less<>> names_;
  std::set<fs::path> large_folders_;
};

}  // namespace

bool is_written_by_runs(const fs::path& path) {
  // A teacher's own export may have this name too, and a run leaves that alone.
  if (path.filename() == "gradebook.csv")
    return !path.has_parent_path() || is_file(path.parent_path() / "grades.csv");
  return is_named(path.filename(), {kStoreFolder, kHandInsFolder, "logs", "feedback", "report.html",
                                    "grades.csv", "standings.csv", "crosstable.csv", "games.pgn",
                                    "slurm.sh", "replaced", "anonymous.key"});
}

bool holds_only_results(const fs::path& folder) {
  const std::vector<fs::path> inside = entries_of(folder);
  if (folder.filename() == "results" && std::ranges::all_of(inside, holds_only_results))
    return is_folder(folder);
  const auto shows_run = [](const fs::path& path) {
    return path.filename() == kStartFile ||
           (path.extension() == ".jsonl" && is_file(path) && !is_forbidden(path) &&
            read_start_of_file(path, 64).find(kJournalFormat) != std::string::npos);
  };
  const auto is_of_run = [](const fs::path& path) {
    const std::string name = path.filename().string();
    return name.starts_with('.') || is_written_by_runs(replace_all(name, ".new.", ".")) ||
           is_named(path.extension(), {".jsonl", ".log"});
  };
  return std::ranges::all_of(inside, is_of_run) && std::ranges::any_of(inside, shows_run);
}

bool is_clutter(const fs::path& path) {
  return path.filename().string().starts_with("._") ||
         is_named(path.filename(),
                  {"__MACOSX", "__pycache__", ".DS_Store", "Thumbs.db", ".git", ".vs", ".idea",
                   ".venv", "venv", "CMakeFiles", "CMakeCache.txt", ".amazons-lock"});
}

bool is_no_bots(const fs::path& path) {
  return is_clutter(path) || is_scratch(path) ||
         is_named(path.filename(), {kStoreFolder, kStartFile}) ||
         (is_folder(path) && (is_file(path / "CACHEDIR.TAG") || is_file(path / "pyvenv.cfg") ||
                              // A bot may need an empty results/ to write into.
                              (holds_only_results(path) && !entries_of(path).empty())));
}

bool holds_home_or_temporary_folder(const fs::path& folder) {
  const fs::path temporary = fs::temp_directory_path();
  return is_inside(full_path(home_folder().value_or(temporary)), folder) ||
         is_inside(full_path(temporary), folder);
}

void add_mentioned(FileList& files, const Program& program, Room& room) {
  MentionSearch(files, room).run(program);
}

bool add_surroundings(FileList& files, const Program& program, Room& room) {
  const auto is_in = [&](const fs::path& file) { return files.items().contains(file); };
  bool is_whole = add_if_small(files, program.folder, room);
  // A script finds its modules beside it, wherever it runs.
  if (!program.files.empty() && !is_in(program.files.front()))
    is_whole = is_whole && add_if_small(files, program.files.front().parent_path(), room);
  if (!is_whole || !std::ranges::all_of(program.files, is_in)) add_mentioned(files, program, room);
  return is_whole;
}

}  // namespace amazons::host
