#include "bots/sources/survey.hpp"

#include <algorithm>
#include <cctype>

#include "bots/spec/own_files.hpp"
#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "os/files.hpp"

namespace amazons::host {

namespace {

void add_files(const fs::path& folder, std::vector<fs::path>& files) {
  for (const fs::path& path : entries_of(folder)) {
    const std::string name = path.filename().string();
    if (name.starts_with('.') || name == "node_modules" || is_no_bots(path) ||
        files.size() > kRoomForBot.most_files)
      continue;
    std::error_code error;
    const fs::file_status status = fs::symlink_status(path, error);
    throw_if_machine_fault(error, path);
    if (fs::is_directory(status)) add_files(path, files);
    if (fs::is_regular_file(status)) files.push_back(path);
  }
}

// The words of the lines that bring in other files. A source in C or C++ is named with its
// extension.
std::set<std::string> imported_names(const SourceFile& file) {
  const bool is_native = file.language->is_native;
  const auto is_in_name = [&](unsigned char c) {
    return std::isalnum(c) != 0 || c == '_' ||
           (c == '-' && !file.language->signs_of_import.empty()) || c >= 0x80 ||
           (is_native && c == '.');
  };
  std::set<std::string> names;
  const std::string_view signs = file.language->signs_of_import;
  if (signs.empty() && !file.language->signs_of_main.empty()) return names;
  for (std::string_view code = file.code, bare = file.bare; !code.empty();) {
    std::string_view line = take_line(code);
    const std::string_view bare_line = take_line(bare);
    if (signs.empty()) line = bare_line;
    if (!signs.empty() && !has_any_of(bare_line, signs)) continue;
    while (!line.empty()) {
      names.emplace(take_while(line, is_in_name));
      take_while(line, std::not_fn(is_in_name));
    }
  }
  // Where any name may be a call, one that is assigned to is a variable.
  for (std::string_view rest = file.bare; signs.empty() && !rest.empty();) {
    const std::string name(take_token(rest));
    take_any_of(rest, " \t");
    if (rest.starts_with('=') && !rest.starts_with("==")) names.erase(name);
  }
  return names;
}

bool go_together(const Language& a, const Language& b) {
  return &a == &b || (a.is_native && b.is_native);
}

bool shows_main(const SourceFile& file) {
  return !is_header(file.path) && shows(file, file.language->signs_of_main);
}

// Such a script tries the bot out.
bool is_test_or_demo(const fs::path& file, const fs::path& top) {
  return is_test(file, top) || has_any_of(lower(file.stem().string()), "demo selfplay self_play");
}

bool lies_in(std::string_view names, const fs::path& file, const fs::path& top) {
  return std::ranges::any_of(file.lexically_relative(top),
                             [&](const fs::path& part) { return is_listed(part.string(), names); });
}

bool is_extra(const SourceFile& file, const fs::path& top) {
  return lies_in(file.language->extras, file.path, top);
}

// A bot's own main file may have that name too.
bool is_templates_helper(const SourceFile& file) {
  return file.path.filename() == file.language->helper && has_any_of(file.code, "uciok") &&
         has_any_of(lower(file.bare), "serve");
}

// A script with a start of its own may be the bot, though another imports it for a function.
bool is_part_of(const SourceFile& imported, const SourceFile& file) {
  const Language& language = *file.language;
  return !shows(imported, language.signs_of_own_start) || file.path.stem() == "main" ||
         has_any_of(file.code, language.signs_of_input);
}

}  // namespace

std::vector<fs::path> files_under(const fs::path& folder) {
  std::vector<fs::path> files;
  add_files(folder, files);
  return files;
}

bool is_test(const fs::path& file, const fs::path& top) {
  return std::ranges::any_of(file.lexically_relative(top), [](const fs::path& part) {
    const std::string name = part.stem().string();
    return lower(name).starts_with("test") || name.ends_with("Test") || name.ends_with("Tests") ||
           has_any_of(lower(name), "_test -test .test unittest");
  });
}

bool is_named_as_bot(const fs::path& file) {
  return is_listed(lower(file.stem().string()), "bot main");
}

bool is_cmake_project(const fs::path& file) { return file.filename() == "CMakeLists.txt"; }

Survey::Survey(fs::path folder) : folder_(std::move(folder)), files_(files_under(folder_)) {
  std::multimap<std::string, const SourceFile*> by_name;
  for (const fs::path& path : files_) {
    for (const Language& row : languages()) {
      if (!row.project.empty() && path.filename().string().ends_with(row.project))
        project_folders_.push_back(path.parent_path());
    }
    const Language* const language = language_of(path);
    if (language == nullptr) continue;
    is_cut_ = sources_.size() == kMostSources;
    if (is_cut_) continue;
    const SourceFile& file = sources_.emplace_back(read_source(path, language, language->syntax));
    by_path_[path] = &file;
    if (shows_main(file)) mains_.insert(&file);
    if (has_any_of(file.code, language->signs_of_input)) readers_.insert(&file);
    // A Python package goes by its folder.
    const fs::path name = path.stem() == "__init__" ? path.parent_path().filename() : path.stem();
    by_name.emplace((language->is_native ? path.filename() : name).string(), &file);
  }
  for (const SourceFile& file : sources_) {
    const bool is_helper = is_templates_helper(file);
    for (const std::string& name : imported_names(file)) {
      for (auto [other, end] = by_name.equal_range(name); other != end; ++other) {
        if (other->second == &file || !go_together(*file.language, *other->second->language) ||
            is_helper)
          continue;
        imports_[&file].push_back(other->second);
        if (!is_test_or_demo(file.path, folder_) && is_part_of(*other->second, file))
          imported_.insert(other->second);
      }
    }
  }
}

const SourceFile* Survey::find(const fs::path& path) const {
  const auto found = by_path_.find(path);
  return found == by_path_.end() ? nullptr : found->second;
}

// With the file itself, and at any remove.
std::vector<const SourceFile*> Survey::imports_of(const SourceFile& main) const {
  std::vector files{&main};
  std::set known{&main};
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (!imports_.contains(files[i])) continue;
    for (const SourceFile* const file : imports_.at(files[i])) {
      if (known.insert(file).second) files.push_back(file);
    }
  }
  return files;
}

Survey::Likelihood Survey::likelihood_of(const SourceFile& file) const {
  const Language& language = *file.language;
  const bool is_script = language.signs_of_main.empty();
  const auto reads_input = [&](const SourceFile* part) { return readers_.contains(part); };
  if (is_extra(file, folder_) || (is_script && imported_.contains(&file))) return Likelihood::none;
  // C# can do without a main function.
  if (!is_script && !mains_.contains(&file))
    return reads_input(&file) ? Likelihood::test : Likelihood::none;
  if (is_test_or_demo(file.path, folder_) || is_templates_helper(file)) return Likelihood::test;
  if (!language.signs_of_input.empty() && std::ranges::none_of(files_of(file), reads_input))
    return Likelihood::reads_no_input;
  const bool is_aside =
      is_script ? is_inside_any(file.path, project_folders_) && !is_named_as_bot(file.path)
                : lies_in(language.other_programs, file.path, folder_);
  return is_aside ? Likelihood::aside : Likelihood::bot;
}

std::vector<const SourceFile*> Survey::programs() const {
  std::map<Likelihood, std::vector<const SourceFile*>> by_likelihood;
  for (const SourceFile& file : sources_) by_likelihood[likelihood_of(file)].push_back(&file);
  by_likelihood[Likelihood::none].clear();
  return by_likelihood.rbegin()->second;
}

bool Survey::has_bot() const {
  return std::ranges::any_of(
      sources_, [&](const SourceFile& file) { return likelihood_of(file) >= Likelihood::aside; });
}

std::vector<const SourceFile*> Survey::files_of(const SourceFile& main) const {
  if (main.language->signs_of_main.empty()) return imports_of(main);
  std::vector files{&main};
  for (const SourceFile& file : sources_) {
    if (&file == &main || !go_together(*main.language, *file.language)) continue;
    const bool is_unwanted = is_test(file.path, folder_) || is_extra(file, folder_) ||
                             (main.language->is_native && imported_.contains(&file)) ||
                             (mains_.contains(&file) && !main.language->has_classes);
    if (is_header(file.path) || !is_unwanted) files.push_back(&file);
  }
  return files;
}

std::vector<fs::path> Survey::projects() const {
  std::map<std::ptrdiff_t, std::map<fs::path, fs::path>> by_depth;  // Then by their folders.
  for (const fs::path& file : files_) {
    const std::string name = file.filename().string();
    if (!is_cmake_project(file) && name != "Makefile" && name != "makefile" &&
        name != "GNUmakefile")
      continue;
    const auto is_its_source = [&](const SourceFile& source) {
      return source.language->is_native && is_inside(source.path, file.parent_path());
    };
    // CMakeLists.txt sorts first, and a Makefile beside it was probably made from it.
    if (std::ranges::any_of(sources_, is_its_source)) {
      by_depth[std::distance(file.begin(), file.end())].emplace(file.parent_path(), file);
    }
  }
  std::vector<fs::path> files;
  if (by_depth.empty()) return files;
  for (const auto& [folder, file] : by_depth.begin()->second) files.push_back(file);
  return files;
}

}  // namespace amazons::host
