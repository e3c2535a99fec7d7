#include "players/changes/fingerprint.hpp"

#include <algorithm>
#include <set>

#include "core/base/digest.hpp"
#include "core/base/errors.hpp"
#include "core/base/platform.hpp"
#include "core/base/text.hpp"

namespace amazons::host {

namespace {

constexpr std::size_t kBytesRead = 16 * kMiB;

// Journals store fingerprints, so each version's choice of files must stay as it is. One of version
// 1 is bare, and a later one begins with its number.
constexpr std::string_view kVersion2 = "2:";
constexpr std::string_view kSourcesOfVersion1 =
    ".c .cc .cpp .cxx .h .hpp .py .java .kt .js .mjs .ts .rs .go .cs .pas .sh .pl .rb .lua";
constexpr std::string_view kSourcesAddedInVersion2 =
    ".c++ .cppm .ixx .hh .hxx .h++ .inc .inl .ipp .tpp .tcc .def .cu .cuh .s .asm "
    ".pyw .pyx .pxd .cjs .jsx .tsx .mts .kts .scala .groovy .clj .fs .vb .pp .dpr .zig .nim .hs "
    ".ml .mli .swift .dart .f .f90 .adb .ads .jl .r .php .pm .tcl .lisp .scm .rkt .erl .ex .exs "
    ".bash .bat .cmd .ps1 "
    ".mk .mak .make .cmake .gradle .csproj .fsproj .vcxproj .sln .cabal "
    "makefile gnumakefile cmakelists.txt meson.build configure build.xml pom.xml cargo.toml go.mod "
    "package.json tsconfig.json pyproject.toml requirements.txt";

bool is_listed(std::string_view list, const std::string& word) {
  while (!list.empty()) {
    if (equal_ignoring_case(take_word(list), word)) return true;
  }
  return false;
}

bool is_source(const fs::path& file, int version) {
  const std::string extension = file.extension().string();
  if (is_listed(kSourcesOfVersion1, extension)) return true;
  return version > 1 && (is_listed(kSourcesAddedInVersion2, extension) ||
                         is_listed(kSourcesAddedInVersion2, file.filename().string()));
}

// CMake's own files come and go with the build, and hold the paths of the machine that made them.
bool is_made_by_cmake(const fs::path& folder) {
  return folder.filename() == "CMakeFiles" || is_file(folder / "CMakeCache.txt");
}

using FileTest = bool (*)(const fs::path& file, int version);

void find_sources(const fs::path& folder, int depth, int version, std::vector<fs::path>& sources,
                  FileTest is_wanted = is_source) {
  for (const fs::path& path : entries_of(folder)) {
    std::error_code ignored;
    const bool is_link = fs::is_symlink(path, ignored);
    if (path.filename().string().starts_with('.') || (is_link && version == 1)) continue;
    if (is_wanted(path, version)) sources.push_back(path);
    if (depth > 0 && !is_link && is_folder(path) && (version == 1 || !is_made_by_cmake(path))) {
      find_sources(path, depth - 1, version, sources, is_wanted);
    }
  }
}

// A file that a source includes is a source, whatever it is called: #include "book.txt".
std::vector<fs::path> included_by(const fs::path& file, std::string_view text) {
  std::vector<fs::path> included;
  while (!text.empty()) {
    std::string_view line = trim(take_line(text));
    if (!take_prefix(line, "#")) continue;
    take_any_of(line, " \t");
    if (!take_prefix(line, "include")) continue;
    take_any_of(line, " \t");
    if (!take_prefix(line, "\"")) continue;
    const std::string name = utf8_only(line.substr(0, line.find('"')));
    if (is_file(file.parent_path() / name))
      included.push_back(full_path(file.parent_path() / name));
  }
  return included;
}

std::string digest_of(const PlayerSpec& spec, int version) {
  std::vector<fs::path> files;
  if (spec.own_folder) find_sources(*spec.own_folder, kDeepestSource, version, files);
  // A compiler's output may differ from build to build, so sources stand in for it.
  if (spec.build.empty() || files.empty()) {
    for (const std::string& word : spec.command) {
      files.push_back(spec.dir && is_file(*spec.dir / word) ? *spec.dir / word : spec.base / word);
    }
  }
  files.insert(files.end(), spec.described_by.begin(), spec.described_by.end());

  Digest digest;
  std::set<fs::path> known(files.begin(), files.end());
  for (std::size_t i = 0; i < files.size(); ++i) {
    try {
      if (!is_file(files[i])) continue;
      const std::string text = read_start_of_file(files[i], kBytesRead);
      digest.add(text);
      digest.add(std::to_string(fs::file_size(files[i])));
      if (version == 1) continue;
      for (const fs::path& file : included_by(files[i], text)) {
        if (known.insert(file).second) files.push_back(file);
      }
    } catch (const InputError&) {
      digest.add("unreadable");
    }
  }
  return digest.text();
}

}  // namespace

bool is_code(const fs::path& file) {
  std::error_code ignored;
  const bool is_executable = !kOnWindows && (fs::status(file, ignored).permissions() &
                                             fs::perms::owner_exec) != fs::perms::none;
  const bool is_built = file.has_extension() ? is_listed(".so .dll .exe .out .class .jar .pyd",
                                                         file.extension().string())
                                             : is_executable;
  return (is_built || is_source(file, 2)) && is_file(file);
}

std::vector<fs::path> code_in(const fs::path& folder, int depth) {
  std::vector<fs::path> files;
  find_sources(folder, depth, 2, files, [](const fs::path& file, int) { return is_code(file); });
  return files;
}

std::string fingerprint_of(const PlayerSpec& spec) {
  return std::string(kVersion2) + digest_of(spec, 2);
}

bool is_of_first_release(const std::string& fingerprint) {
  return !fingerprint.starts_with(kVersion2);
}

bool has_fingerprint(const PlayerSpec& spec, const std::string& fingerprint) {
  return fingerprint ==
         (is_of_first_release(fingerprint) ? digest_of(spec, 1) : fingerprint_of(spec));
}

}  // namespace amazons::host
