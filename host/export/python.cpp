#include "export/python.hpp"

#include <fmt/format.h>
#include <map>

#include "bots/sources/python.hpp"
#include "core/base/json.hpp"
#include "core/base/text.hpp"
#include "export/try_entry.hpp"

namespace amazons::host {

namespace {

using Modules = std::map<std::string, std::string>;  // Their sources by their names.

// By its first two lines, where Python looks for that.
bool is_in_other_encoding(std::string_view text) {
  std::string start = lower(take_line(text));
  start += lower(take_line(text));
  return has_any_of(start, "coding: coding=") && !has_any_of(start, "utf-8 utf8 utf_8");
}

std::string as_literal(const std::string& text) {
  if (!is_utf8(text) || is_in_other_encoding(text)) {
    std::string bytes;
    for (const unsigned char c : escaped(text, '"'))
      bytes +=
          c < ' ' || c > '~' ? fmt::format("\\x{:02x}", c) : std::string(1, static_cast<char>(c));
    return "importlib.util.decode_source(b\"" + bytes + "\")";
  }
  const bool can_be_raw = text.ends_with('\n') && text.find("'''") == std::string::npos;
  return can_be_raw ? "r'''" + text + "'''" : json_string(text);
}

std::string module_name(const ExportJob& job, fs::path file) {
  return replace_all(
      file.replace_extension().lexically_relative(job.main.path.parent_path()).generic_string(),
      "/", ".");
}

// Those that it imports, and all of each package, whose own imports are hard to follow.
Modules modules_of(const ExportJob& job) {
  const fs::path top = job.main.path.parent_path();
  std::vector<const SourceFile*> files = job.survey.files_of(job.main);
  for (const fs::path& path : job.survey.files()) {
    const SourceFile* const file = job.survey.find(path);
    if (file != nullptr && file->language == job.main.language && path.parent_path() != top &&
        !is_test(path, top))
      std::ranges::copy(job.survey.files_of(*file), std::back_inserter(files));
  }
  Modules modules;
  for (const SourceFile* const file : files) {
    if (is_inside(file->path, top) && !modules.contains(module_name(job, file->path)))
      modules[module_name(job, file->path)] = read_source_text(file->path);
  }
  return modules;
}

// One that imports `amazons` and has no such file means either the template's or the package.
bool lacks_helper(const ExportJob& job, const Modules& modules) {
  return !modules.contains("amazons") && !modules.contains("amazons.__init__") &&
         std::ranges::any_of(job.survey.files_of(job.main), [](const SourceFile* file) {
           return shows(*file, "fromamazonsimport fromamazons. importamazons");
         });
}

// Runs a script of sdk/export/ on the modules, whose files follow its arguments.
void check_modules(const ExportJob& job, const Modules& modules, const std::string& script,
                   const Words& arguments, std::string_view complaint) {
  const fs::path folder = job.folder.parent_path() / "modules";
  Words command{std::string(kPython), "-I", "-c",
                std::string(bytes_of(export_files(), "sdk/export/" + script))};
  std::ranges::copy(arguments, std::back_inserter(command));
  for (const auto& [name, source] : modules) {
    command.push_back(name + ".py");
    write_file(folder / command.back(), source);
  }
  require_accepted(command, folder, complaint);
}

std::string joined_modules(const ExportJob& job, Modules modules,
                           const std::vector<OptionValue>& checked) {
  const std::string arena = fmt::format("exported_{}", job.arena.name);
  for (const std::string& name : {arena, std::string("exported_engine")})
    modules[name] = bytes_of(export_files(), "sdk/export/" + name + ".py");

  std::string text = fmt::format("# Made by amazons-host export, for {}.\n{}\n\nSOURCES = {{}}\n",
                                 job.arena.title, bytes_of(export_files(), "sdk/export/loader.py"));
  for (const auto& [name, source] : modules)
    text += fmt::format("\nSOURCES[{}] = {}\n", json_string(name), as_literal(source));
  Words options;
  for (const auto& [name, value] : checked)
    options.push_back(fmt::format("[{}, {}]", json_string(name), json_string(value)));
  return text +
         fmt::format(
             "\nSETTINGS = dict(first_movetime={}, movetime={}, nodes={}, depth={}, options=[{}])\n"
             "run(SOURCES, {}, {}, SETTINGS)\n",
             job.movetime(Runtime::python, true), job.movetime(Runtime::python, false),
             job.spec.limits.nodes.value_or(0), job.spec.limits.depth.value_or(0),
             join(options, ", "), json_string(module_name(job, job.main.path)), json_string(arena));
}

std::string tried_entry(const ExportJob& job, const Modules& modules) {
  std::string source = joined_modules(job, modules, job.checked_options());
  job.write_entry("entry.py", source);
  write_file(job.entry_folder() / "as_at_arena.py",
             bytes_of(export_files(), "sdk/export/as_at_arena.py"));
  try_entry(job, build_entry(job, "",
                             fmt::format("{} as_at_arena.py {}", kPython,
                                         extras_of(job.arena).python_modules)));
  return source;
}

}  // namespace

std::string export_python(const ExportJob& job) {
  Modules modules = modules_of(job);
  const bool borrows_helper = lacks_helper(job, modules);
  if (borrows_helper) modules["amazons"] = bytes_of(sdk_files(), "templates/python/amazons.py");
  if (std::ranges::none_of(
          modules, [](const auto& module) { return has_any_of(module.second, "bestmove"); }))
    throw InputError(
        "it never prints 'bestmove', so it is no stdio engine. Begin one with 'new --lang "
        "python'.");
  try {
    const std::string version = std::to_string(job.arena.python_minor_version);
    check_modules(job, modules, "check_python.py", {version},
                  fmt::format("it is not Python 3.{}, which {} has. Change these places:", version,
                              job.arena.title));
    return tried_entry(job, modules);
  } catch (const InputError& error) {
    if (!borrows_helper || error.failure().culprit == Culprit::machine) throw;
    check_modules(job, modules, "check_helper.py", {},
                  fmt::format("it uses the Python package amazons, which {} lacks. Use the "
                              "amazons.py of 'new --lang python' instead, and change these places:",
                              job.arena.title));
    // The two have some names in common, such as serve.
    throw InputError(
        "{}\nIf it was written for the Python package amazons, which {} lacks, use the amazons.py "
        "of 'new --lang python' instead.",
        error.what(), job.arena.title);
  }
}

}  // namespace amazons::host
