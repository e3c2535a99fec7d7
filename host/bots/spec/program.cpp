#include "bots/spec/program.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "bots/spec/library_header.hpp"
#include "core/base/errors.hpp"
#include "core/base/platform.hpp"
#include "core/base/text.hpp"
#include "os/system.hpp"

namespace amazons::host {

namespace {

// "python" for /usr/bin/Python3.11.
std::string family_of(const std::string& program) {
  std::string name = lower(fs::path(program).filename().string());
  if (name.ends_with(kProgramExtension)) name.resize(name.size() - kProgramExtension.size());
  name.erase(name.find_last_not_of("0123456789.") + 1);
  return name;
}

bool is_interpreter(const std::string& program) {
  constexpr std::array kInterpreters{
      "python", "pypy",    "py",     "java",   "node", "nodejs", "sh",   "bash", "perl",
      "ruby",   "lua",     "luajit", "php",    "mono", "dotnet", "wine", "env",  "tclsh",
      "julia",  "rscript", "octave", "racket", "sbcl", "swipl",  "dart", "scala"};
  return std::ranges::count(kInterpreters, family_of(program)) > 0;
}

bool looks_like_script(const std::string& word) {
  constexpr std::array kExtensions{".py",  ".js",     ".mjs",  ".jar",  ".java", ".sh",
                                   ".pl",  ".rb",     ".lua",  ".php",  ".exe",  ".tcl",
                                   ".jl",  ".r",      ".m",    ".cjs",  ".rkt",  ".lisp",
                                   ".pro", ".prolog", ".dart", ".scala"};
  return word.find_first_of(" =") == std::string::npos &&
         std::ranges::count(kExtensions, lower(fs::path(word).extension().string())) > 0;
}

bool is_script_of(const Words& command, const std::string& word) {
  return is_interpreter(command.front()) && looks_like_script(word) && !word.starts_with('-');
}

class Locator {
 public:
  Locator(const fs::path& base, const std::optional<fs::path>& dir)
      : roots_{dir.value_or(base), base} {}

  std::optional<fs::path> find(const std::string& word) const {
    for (const fs::path& root : roots_) {
      if (path_exists(root / word)) return full_path(root / word);
    }
    return std::nullopt;
  }

  // Nothing for a program on PATH.
  std::optional<fs::path> find_program(const Words& command) const {
    const std::string& word = command.front();
    const bool by_path = fs::path(word).has_parent_path();
    if (!by_path && find_on_path(word)) return std::nullopt;
    for (const std::string& name : {word + std::string(kProgramExtension), word}) {
      if (auto file = find(name); file && is_file(*file)) return file;
    }
    if (by_path) refuse_missing("program", word, command);
    const std::string cause =
        fmt::format("the program '{}' is not installed, or not on PATH.{}", excerpt(word),
                    kOnWindows && word == "python3" ? " On Windows, try python or py." : "");
    throw is_usual_tool(word) ? missing_tool(cause) : InputError("{}{}", cause, advice(command));
  }

  [[noreturn]] void refuse_missing(std::string_view what, const std::string& word,
                                   const Words& command) const {
    throw InputError("there is no {} {}. Check the path.{}", what,
                     excerpt(shown((roots_.front() / word).lexically_normal()), 300),
                     advice(command));
  }

 private:
  std::string advice(const Words& command) const {
    constexpr std::ptrdiff_t kWordsTried = 12;
    const auto end = command.begin() + std::min(std::ssize(command), kWordsTried);
    for (auto first = command.begin(); first != end; ++first) {
      for (auto last = first + 1; last != end; ++last) {
        if (const std::string path = join({first, last + 1}, " "); find(path))
          return fmt::format(" A path with a space needs quotes of its own: '{}'",
                             excerpt(path, 300));
      }
    }
    return kOnWindows ? " In a bot.toml, use 'single quotes' around backslashes." : "";
  }

  std::array<fs::path, 2> roots_;
};

// A foreign bot is first started for a move, which is too late to refuse it.
void require_startable(const fs::path& program) {
  const std::string extension = lower(program.extension().string());
  if (kOnWindows && extension != ".exe" && looks_like_script("bot" + extension))
    throw InputError("{} is a script. Name its interpreter first.", shown(program));
  if (!kOnWindows && !is_executable(program)) {
    throw InputError("{} is not executable. Run chmod +x on it, or name its interpreter first.",
                     shown(program));
  }
}

}  // namespace

std::optional<std::size_t> path_in(const Words& command, const std::string& word) {
  const std::size_t slash = word.find_first_of(kFolderSeparators);
  if (slash == std::string::npos && !is_script_of(command, word)) return std::nullopt;
  if (!word.starts_with('-')) return 0;
  return word.find('=') < slash ? word.find('=') + 1 : 2;  // Or it is like a compiler's -I../sdk.
}

bool is_tool(const fs::path& program) {
  const fs::path own = own_executable().parent_path();
  const fs::path name = program.stem();
  return (is_interpreter(program.string()) || name == "amazons-host" || name == "amazons-adapter" ||
          program.parent_path() == own || program == own.parent_path().parent_path() / "run") &&
         is_file(program);
}

bool is_usual_tool(const std::string& name) {
  constexpr std::array kBuilders{
      "cc",       "c++",    "gcc",    "g++",      "clang",    "clang++", "make", "cmake",
      "javac",    "cargo",  "rustc",  "go",       "mvn",      "npm",     "mcs",  "ghc",
      "kotlinc",  "scalac", "gradle", "swiftc",   "gfortran", "fpc",     "nim",  "zig",
      "ocamlopt", "tsc",    "deno",   "gnatmake", "gdc",      "jupyter"};
  return is_interpreter(name) || std::ranges::count(kBuilders, name) > 0;
}

bool is_toolchains_program(const fs::path& file) {
  const std::string name = replace_all(family_of(file.string()), "-", " ");
  std::string_view last;
  for (std::string_view rest = trim(name); !rest.empty();) last = take_word(rest);
  return is_usual_tool(std::string(last)) && is_file(file) && is_executable(file);
}

Program locate_command(const Words& command, const fs::path& base,
                       const std::optional<fs::path>& dir, const fs::path& top) {
  if (dir && !is_folder(*dir)) throw InputError("dir is {}, which is not a folder.", shown(*dir));
  const Locator locator(base, dir);
  const auto executable = locator.find_program(command);
  Program program{.words = command, .folder = {}};
  for (const std::string& word : std::span(command).subspan(1)) {
    const auto found = path_in(command, word) == 0 ? locator.find(word) : std::nullopt;
    if (found && is_file(*found) && !is_tool(*found)) program.files.push_back(*found);
    if (!found && program.files.empty() && is_script_of(command, word))
      locator.refuse_missing("file", word, command);
  }
  if (executable && !is_tool(*executable)) program.files.push_back(*executable);
  program.folder = dir.value_or(program.files.empty() ? base : program.files.front().parent_path());

  const auto seen_from_folder = [&](const fs::path& path) {
    const bool is_own = is_inside(path, top.empty() ? program.folder : top);
    return (is_own ? "." / path.lexically_relative(program.folder) : path).string();
  };
  if (executable) program.words.front() = seen_from_folder(*executable);
  for (std::string& word : std::span(program.words).subspan(1)) {
    const auto at = path_in(command, word);
    const auto found = at && *at < word.size() ? locator.find(word.substr(*at)) : std::nullopt;
    if (found && (fs::path(word.substr(*at)).is_absolute() ||
                  full_path(program.folder / word.substr(*at)) != found))
      word = word.substr(0, *at) + seen_from_folder(*found);
  }
  return program;
}

Program locate_player(const PlayerSpec& spec, const fs::path& top) {
  if (spec.kind->is_library) {
    const fs::path library = full_path(spec.base / spec.command.front());
    if (!is_file(library)) throw InputError("there is no file {}. Check the path.", shown(library));
    if (const auto cause = why_not_loadable(library))
      throw InputError("{} {}", shown(library), *cause);
    return locate_command({library.string()}, spec.base, spec.dir.value_or(spec.base), top);
  }
  Program program = locate_command(spec.command, spec.base, spec.dir.value_or(spec.base), top);
  const fs::path first = program.words.front();
  if (spec.kind->is_foreign && first.has_parent_path())
    require_startable(full_path(program.folder / first));
  return program;
}

Runtime runtime_of(const Words& command) {
  for (const std::string& word : command) {
    const std::string name = family_of(word);
    if (name == "python" || name == "pypy" || name == "py" || name.ends_with(".py"))
      return Runtime::python;
    if (name == "node" || name == "nodejs" || name.ends_with(".js")) return Runtime::javascript;
    if (name == "java") return Runtime::java;
    if (name == "mono" || name == "dotnet") return Runtime::csharp;
    if (name != "env" && word.find('=') == std::string::npos) break;
  }
  return Runtime::native;
}

bool names_script(const Words& command) { return std::ranges::any_of(command, looks_like_script); }

std::string name_of_command(const Words& command) {
  auto word = command.begin();
  if (is_interpreter(*word) && command.size() > 1) {
    word = std::find_if(word + 1, command.end(), looks_like_script);
    if (word == command.end()) word = std::ranges::find_if(command, is_file);
    if (word == command.end()) --word;
  }
  const std::string stem = fs::path(*word).stem().string();
  return stem.empty() ? "bot" : excerpt(stem);
}

}  // namespace amazons::host
