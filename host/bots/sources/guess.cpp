#include "bots/sources/guess.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "bots/sources/launched_project.hpp"
#include "bots/sources/other_systems.hpp"
#include "bots/sources/recipes.hpp"
#include "bots/sources/survey.hpp"
#include "core/base/errors.hpp"
#include "core/base/json.hpp"
#include "core/base/text.hpp"
#include "os/files.hpp"
#include "os/folders.hpp"

namespace amazons::host {

namespace {

std::string name_in(const fs::path& folder, const fs::path& file) {
  return excerpt(file.lexically_relative(folder).generic_string(), 120);
}

std::string some_of(const fs::path& folder, const std::vector<fs::path>& files) {
  constexpr std::size_t kMostNamed = 5;
  Words names;
  for (const fs::path& file : std::span(files).first(std::min(files.size(), kMostNamed))) {
    names.push_back(name_in(folder, file));
  }
  if (files.size() > kMostNamed) names.push_back(fmt::format("{} more", files.size() - kMostNamed));
  return join(names, ", ");
}

[[noreturn]] void refuse_several(const fs::path& folder, const std::vector<fs::path>& programs) {
  throw InputError(
      "it has {} programs, and nothing says which is the bot: {}. Keep only one, or add a bot.toml "
      "with a line like: command = \"{}\"",
      programs.size(), some_of(folder, programs), name_in(folder, programs.front()));
}

[[noreturn]] void refuse_none(const fs::path& folder, const std::vector<fs::path>& files) {
  for (const fs::path& file : files) {
    if (language_of(file) != nullptr &&
        read_start_of_file(file, kKiB).find('\0') != std::string::npos) {
      throw InputError("{} is not plain text, and may be UTF-16. Save it as UTF-8.",
                       name_in(folder, file));
    }
  }
  Words titles;
  for (const Language& language : languages()) {
    if (language.recipe != nullptr) titles.emplace_back(language.title);
  }
  throw InputError(
      "it has no program{}. It needs a source with a main function in {}; or a bot.toml with a "
      "command, like: command = \"bot.py\"",
      files.empty() ? ", nor any other file" : " among its files (" + some_of(folder, files) + ")",
      one_of(titles));
}

bool is_binary(const fs::path& file) {
  if (file.extension() == ".o") return false;
  return kOnWindows ? is_library(file) || file.extension() == ".exe"
                    : read_start_of_file(file, 4) == "\177ELF";
}

const PlayerKind* guess_kind(const std::vector<const SourceFile*>& files, const PlayerSpec& spec) {
  if (spec.kind_is_its_own) return spec.kind;
  const auto is_shown = [&](const PlayerKind* kind) {
    return std::ranges::any_of(files, [&](const SourceFile* file) {
      const bool is_of_sdk =
          is_header(file->path) && file->path.parent_path().filename() == "amazons";
      return !is_of_sdk && has_any_of(file->code, kind->sources.signs);
    });
  };
  std::vector<const PlayerKind*> shown;
  std::ranges::copy_if(player_kinds(), std::back_inserter(shown), is_shown);
  const PlayerKind* kind = shown.empty() ? &kUciKind : shown.front();
  const PlayerKind* const expected = spec.expected_kind;
  if (expected != nullptr && !kind->is_library &&
      (shown.empty() || !kind->sources.are_sure || is_shown(expected))) {
    kind = expected;
  }
  const auto finer = std::ranges::find(
      shown, kind->name, [](const PlayerKind* other) { return other->sources.refines; });
  return finer == shown.end() ? kind : *finer;
}

// A hand-in may have one of its own, or a link of that name.
void clear_build_folder(const fs::path& root) {
  remove_folder(root / kBuildFolder);
  fs::create_directory(root / kBuildFolder);
}

void lend_sdk(const fs::path& root) {
  const fs::path folder = root / kBuildFolder;
  for (auto [path, bytes] : sdk_files()) {
    take_prefix(path, "lent/");
    if (!path.starts_with("templates/")) write_file(folder / path, bytes);
  }
}

// A bot that began as a template may be handed in without the file that its author never touched.
bool lend_helper(const Survey& survey, const SourceFile& main) {
  const Language& language = *main.language;
  const auto is_helper = [&](const fs::path& file) { return file.filename() == language.helper; };
  const auto needs_it = [&](const SourceFile* file) { return language.uses_helper(*file); };
  if (language.uses_helper == nullptr || std::ranges::any_of(survey.files(), is_helper) ||
      std::ranges::none_of(survey.files_of(main), needs_it))
    return false;
  const std::string path = (fs::path("templates") / language.name / language.template_main)
                               .replace_filename(language.helper)
                               .generic_string();
  const fs::path file = main.path.parent_path() / language.helper;
  remove_folder(file);  // It may be a link.
  write_file(file, bytes_of(sdk_files(), path));
  return true;
}

// A bot looks for its data where its author starts it: at the top of its sources, but not in src/.
fs::path root_of(const std::vector<const SourceFile*>& files, const fs::path& folder) {
  fs::path root = files.front()->path.parent_path();
  for (const SourceFile* const file : files) {
    while (!is_inside(file->path, root)) root = root.parent_path();
  }
  for (fs::path above = root; above != folder; above = above.parent_path()) {
    if (above.filename() == "src") return above.parent_path();
  }
  return root;
}

Guess from_sources(const fs::path& folder, const Survey& survey, const SourceFile& main,
                   const PlayerSpec& spec) {
  if (lend_helper(survey, main)) {
    const Survey with_helper(folder);
    return from_sources(folder, with_helper, *with_helper.find(main.path), spec);
  }
  const auto files = survey.files_of(main);
  const ProgramSources sources{root_of(files, folder), &main, files, guess_kind(files, spec),
                               spec.encoding};
  clear_build_folder(sources.root);
  if (main.language->is_native) lend_sdk(sources.root);
  std::string account =
      fmt::format("{} that starts in {}", main.language->title, name_in(folder, main.path));
  if (files.size() > 1) account += ", with " + count_of(files.size() - 1, "more file");
  return {sources.root, sources.kind, main.language->recipe(sources), account};
}

// The host cannot add flags to a project's commands, but compilers read this variable.
Words with_sdk(const fs::path& root, const Words& command) {
  return with_variable("CPATH=" + (root / kBuildFolder / "include").string(), command);
}

// A Makefile may overwrite any flags. But GCC reads this header before every source, and the C
// library's headers include it too.
void lend_macro(const fs::path& root, std::string_view macro) {
  write_file(root / kBuildFolder / "include/stdc-predef.h",
             fmt::format("#pragma GCC system_header\n#ifndef {0}\n#define {0} 1\n#endif\n"
                         "#include_next <stdc-predef.h>\n",
                         macro));
}

Guess from_project(const fs::path& folder, const fs::path& file, const PlayerKind& kind) {
  const fs::path root = file.parent_path();
  clear_build_folder(root);
  lend_sdk(root);
  if (!kind.sources.macro.empty()) lend_macro(root, kind.sources.macro);
  const std::string build = fmt::format("{}/cmake-build", kBuildFolder);
  // What its author's machine has built may look up to date.
  Recipe recipe{{with_sdk(root, {"make", "--always-make", "--silent"})}};
  if (is_cmake_project(file)) {
    recipe = {{with_sdk(root, {"cmake", "-S", ".", "-B", build, "--log-level=ERROR",
                               "-DCMAKE_BUILD_TYPE=Release",
                               fmt::format("-DAmazons_DIR={}", kBuildFolder)}),
               with_sdk(root, {"cmake", "--build", build})}};
  }
  return {root, &kind, recipe, "a project that is built by " + name_in(folder, file)};
}

Guess from_built_file(const fs::path& folder, const Survey& survey, const PlayerSpec& spec) {
  std::vector<fs::path> files = survey.files();
  std::erase_if(
      files, [](const fs::path& file) { return file.extension() != ".jar" && !is_binary(file); });
  if (files.empty()) refuse_none(folder, survey.files());
  if (files.size() > 1) refuse_several(folder, files);
  const fs::path& file = files.front();
  const std::string name = "./" + file.filename().string();
  fs::permissions(file, fs::perms::owner_exec, fs::perm_options::add);  // A zip seldom keeps it.
  const Recipe recipe =
      file.extension() == ".jar" ? Recipe{{}, {"java", "-jar", name}} : Recipe{.command = {name}};
  return {file.parent_path(), is_library(file) ? &kPluginKind : guess_kind({}, spec), recipe,
          "the program " + name_in(folder, file)};
}

// A script that reads no input is no bot beside such a source. A shell script beside one only
// starts it.
void refuse_other_language(const fs::path& folder, const Survey& survey, bool has_no_script) {
  std::multimap<int, fs::path> by_rank;
  for (const fs::path& file : survey.files()) {
    if (file.extension() == ".jar" || is_binary(file)) return;
    const bool is_aside = file.extension() == ".sh" || file.extension() == ".ipynb";
    if (any_language_of(file) == nullptr || language_of(file) != nullptr ||
        (is_aside && !has_no_script))
      continue;
    by_rank.emplace(is_aside ? 2 : is_named_as_bot(file) ? 0 : 1, file);
  }
  if (!by_rank.empty()) refuse_language(by_rank.begin()->second.lexically_relative(folder));
}

Guess from_folder(const fs::path& folder, const Survey& survey, const PlayerSpec& spec) {
  const std::vector<const SourceFile*> programs = survey.programs();
  std::vector<const SourceFile*> files;
  std::vector<fs::path> mains;
  for (const SourceFile* const main : programs) {
    if (files.empty()) files = survey.files_of(*main);
    files.push_back(main);
    mains.push_back(main->path);
  }
  const bool is_native = std::ranges::any_of(
      programs, [](const SourceFile* main) { return main->language->is_native; });
  if (is_native && !spec.build.empty()) {
    return {
        folder, guess_kind(files, spec), {.steps = {spec.build}}, "what its build command makes"};
  }
  const std::vector<fs::path> projects = is_native ? survey.projects() : std::vector<fs::path>();
  if (projects.size() == 1) return from_project(folder, projects.front(), *guess_kind(files, spec));
  if (!survey.has_bot() && std::ranges::none_of(mains, is_named_as_bot))
    refuse_other_language(folder, survey, programs.empty());
  if (programs.size() > 1) refuse_several(folder, mains);
  if (programs.empty()) return from_built_file(folder, survey, spec);
  return from_sources(folder, survey, *programs.front(), spec);
}

Guess from_launched_project(const fs::path& folder, const Survey& survey, const PlayerKind& kind,
                            const SourceFile* named, const PlayerSpec& spec) {
  const auto programs = named != nullptr ? std::vector{named} : launched_programs(survey, kind);
  if (programs.empty())
    throw InputError(
        "it has no Java source whose main function starts a bot. Name the whole project's folder.");
  std::vector<fs::path> mains;
  mains.reserve(programs.size());
  for (const SourceFile* const main : programs) mains.push_back(main->path);
  if (mains.size() > 1) refuse_several(folder, mains);
  const fs::path top = root_of(programs, folder);
  const fs::path root = top == mains.front().parent_path() ? folder : top;
  return {root, &kind,
          compile_with_stand_in(survey, {root, programs.front(), programs, &kind, spec.encoding}),
          "Java that starts in " + name_in(folder, mains.front())};
}

}  // namespace

Guess guess_at(const fs::path& folder, const PlayerSpec& spec,
               const std::optional<fs::path>& main) {
  const Survey survey(folder);
  if (survey.is_cut()) {
    throw InputError(
        "it has over {} source files, which is too many to find its program among. Add a bot.toml "
        "that says how to build and start it.",
        kMostSources);
  }
  const SourceFile* const named = main ? survey.find(*main) : nullptr;
  const PlayerKind* const launched =
      launched_kind(survey, spec.kind_is_its_own ? spec.kind : nullptr);
  Guess guess = launched != nullptr ? from_launched_project(folder, survey, *launched, named, spec)
                : named != nullptr  ? from_sources(folder, survey, *named, spec)
                                    : from_folder(folder, survey, spec);
  const auto any_has = [&](std::string_view signs) {
    return std::ranges::any_of(
        survey.sources(), [&](const SourceFile& file) { return has_any_of(file.code, signs); });
  };
  lend_spellings(folder, survey, guess.root);
  guess.closes_input = guess.kind->can_close_input && !survey.programs().empty() &&
                       !any_has(guess.kind->sources.signs_of_more_input);

  guess.account =
      fmt::format("it is taken for {}, of the kind {}.", guess.account, guess.kind->name);
  std::vector<fs::path> archives = survey.files();
  std::erase_if(archives, [](const fs::path& file) { return !archive_stem(file); });
  if (!archives.empty())
    guess.account +=
        fmt::format(" Beside a program, no archive is opened: {}.", some_of(folder, archives));
  return guess;
}

void refuse_language(const fs::path& source) {
  const Language& language = *any_language_of(source);
  const auto line = [&](std::string_view key, std::string_view form) {
    const std::string text = fmt::format(fmt::runtime(form), quote(source.generic_string()),
                                         quote(source.stem().string()));
    return form.empty() ? "" : fmt::format("\n  {} = {}", key, json_string(text));
  };
  throw InputError(
      "{} is in {}, which the host does not support by itself. Put a bot.toml beside it, with:{}{}",
      excerpt(source.generic_string(), 120), language.title, line("build", language.build),
      line("command", language.command));
}

std::optional<fs::path> named_source(const PlayerSpec& spec) {
  if (spec.command.size() != 1 || !spec.build.empty()) return std::nullopt;
  fs::path file = full_path(spec.base / spec.command.front());
  if (!is_file(file) || language_of(file) == nullptr || !is_inside(file, spec.base))
    return std::nullopt;
  if (is_executable(file) && read_start_of_file(file, 2) == "#!") return std::nullopt;
  return file;
}

Binaries binaries_under(const fs::path& folder) {
  Binaries binaries;
  for (const fs::path& file : files_under(folder)) {
    if (is_binary(file)) binaries[file] = fs::last_write_time(file);
  }
  return binaries;
}

void find_what_was_built(Guess& guess, const Binaries& before) {
  std::map<bool, std::vector<fs::path>> made;  // By whether they are tests.
  for (const auto& [file, time] : binaries_under(guess.root)) {
    const bool is_new = !before.contains(file) || before.at(file) != time;
    if (is_new && is_library(file) == guess.kind->is_library)
      made[is_test(file, guess.root)].push_back(file);
  }
  if (made.empty()) {
    throw InputError("its build makes no {}. Let its first target make one.",
                     guess.kind->is_library ? "shared library" : "program");
  }
  const std::vector<fs::path>& files = made.begin()->second;
  if (files.size() > 1) {
    throw InputError(
        "its build makes {} programs, and nothing says which is the bot: {}. Let it make only one, "
        "or add a bot.toml with its build and its command.",
        files.size(), some_of(guess.root, files));
  }
  guess.recipe.command = {"./" + files.front().lexically_relative(guess.root).generic_string()};
}

bool is_folder_of_one_bot(const fs::path& folder) {
  const Survey survey(folder);
  const PlayerKind* const launched = launched_kind(survey, nullptr);
  const auto projects = launched != nullptr ? std::vector<fs::path>() : survey.projects();
  const auto programs =
      launched != nullptr ? launched_programs(survey, *launched) : survey.programs();
  if (projects.size() != 1 && programs.size() != 1) return false;
  const fs::path top =
      projects.size() == 1 ? projects.front().parent_path() : root_of({programs.front()}, folder);
  return top == folder || std::ranges::count_if(entries_of(folder), is_folder) == 1;
}

}  // namespace amazons::host
