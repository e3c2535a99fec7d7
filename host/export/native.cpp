#include "export/native.hpp"

#include <fmt/format.h>

#include <utility>

#include "core/base/json.hpp"
#include "core/base/text.hpp"
#include "export/older_cpp.hpp"
#include "export/try_entry.hpp"

namespace amazons::host {

namespace {

constexpr int kDeepestInclude = 100;

// Of `#include <name>` or `#include "name"`. Empty for any other line.
std::string_view included_name(std::string_view line) {
  take_any_of(line, " \t");
  if (!take_prefix(line, "#")) return {};
  take_any_of(line, " \t");
  if (!take_prefix(line, "include")) return {};
  take_any_of(line, " \t");
  if (take_any_of(line, "<\"").empty()) return {};
  return take_while(line, [](char c) { return c != '>' && c != '"'; });
}

// The values of a flag in its build command, as in -Isrc or -I src.
Words values_of_flag(const Words& build, std::string_view flag) {
  Words values;
  for (std::size_t i = 0; i < build.size(); ++i) {
    std::string_view word = build[i];
    if (!take_prefix(word, flag)) continue;
    values.emplace_back(word.empty() && i + 1 < build.size() ? build[++i] : word);
  }
  return values;
}

// As a compiler's command does, and `make` does not.
bool names_sources(const ExportJob& job) {
  return std::ranges::any_of(job.spec.build, [&](const std::string& word) {
    return job.survey.find((job.folder / word).lexically_normal()) != nullptr;
  });
}

// Such a header or file may be on this machine, where a trial would not miss it.
bool is_missing_at(const Arena& arena, const std::string& header) {
  const std::size_t slash = header.find('/');
  if (slash == std::string::npos)
    return std::ranges::count(split_words(arena.missing_headers), header) > 0;
  const Words folders =
      split_words(fmt::format("arpa asm bits experimental ext linux mach netinet sys tr1 tr2 {}",
                              extras_of(arena).header_folders));
  return std::ranges::count(folders, header.substr(0, slash)) == 0;
}

void refuse_full_paths(std::string_view code, const std::string& place, const Arena& arena) {
  while (!code.empty()) {
    take_while(code, [](char c) { return c != '"'; });
    take_prefix(code, "\"");
    const std::string text(code.substr(0, std::min<std::size_t>(code.find('"'), 1000)));
    if (!is_utf8(text) || !fs::path(text).is_absolute() ||
        is_inside_any(text, {"/dev", "/proc", "/sys"}))
      continue;
    if (std::error_code error; fs::is_regular_file(text, error)) {
      throw InputError("{} names the file {}, which {} lacks. Put its data into the sources.",
                       place, excerpt(text, 200), arena.title);
    }
  }
}

// A table that is included for each definition of a macro has an #ifndef too, but not around all.
bool is_read_once(std::string_view source) {
  const std::string bare = parse_source(source, {}).bare;
  std::string guard;
  int depth = 0;
  bool is_defined = false;
  bool has_more = false;
  for (std::string_view rest = bare; !rest.empty();) {
    std::string_view line = trim(take_line(rest));
    if (line.empty()) continue;
    const std::string_view directive = take_prefix(line, "#") ? take_token(line) : "";
    std::string_view name = take_token(line);
    if (directive == "pragma" && name == "once") return true;
    // The name in `#if !defined(NAME)` comes later.
    while (is_among(name, {"!", "defined", "("})) name = take_token(line);
    if (depth == 0 && guard.empty() && is_among(directive, {"ifndef", "if"})) {
      guard = name;
    } else if (depth == 0 && directive != "include" && directive != "pragma") {
      has_more = true;
    }
    is_defined |= depth == 1 && directive == "define" && name == guard;
    has_more |= (directive == "undef" && name == guard) || (depth == 1 && directive == "else");
    depth += directive.starts_with("if") ? 1 : directive == "endif" ? -1 : 0;
  }
  return is_defined && !has_more;
}

// Joins sources, with each of the bot's and the SDK's headers in the place of its #include.
class Amalgam {
 public:
  explicit Amalgam(const ExportJob& job) : job_(job) {}

  const std::string& text() const { return text_; }
  // With #line, so that a compiler names the bot's own files.
  const std::string& traceable_text() const { return traceable_text_; }

  void add_line(std::string_view line) {
    text_.append(line) += '\n';
    traceable_text_.append(line) += '\n';
  }

  void add_runner(const std::string& name) {
    if (added_.insert(name).second) add(bytes_of(export_files(), "sdk/export/" + name), {});
  }

  void add_file(const fs::path& file, int depth = 0) {
    if (added_.contains(file.string())) return;
    if (depth > kDeepestInclude)
      throw InputError("{} includes itself. Begin it with #pragma once.", file.filename().string());
    const std::string source = read_source_text(file);
    // While it is being read, any guard keeps it from including itself.
    if (has_any_of(source, "ifndef defined once")) added_.insert(file.string());
    const std::string name = file.lexically_relative(job_.folder).generic_string();
    if (job_.must_be_utf8) require_utf8(source, name);
    const SourceFile* const surveyed = job_.survey.find(file);
    refuse_full_paths(surveyed == nullptr ? source : surveyed->code, name, job_.arena);
    add_line("// " + excerpt(utf8_only(name), 200) + '.');
    add(in_older_cpp(source, job_.main.path.extension() == ".c"), file, depth);
    if (!is_read_once(source)) added_.erase(file.string());
  }

 private:
  static void require_utf8(std::string_view source, const std::string& name) {
    for (int number = 1; !source.empty(); ++number) {
      if (is_utf8(take_line(source))) continue;
      throw InputError(
          "{}, line {}, is not in UTF-8, so JSON cannot hold it. Save it as UTF-8, or leave --json "
          "out.",
          name, number);
    }
  }

  // `file` is empty for the host's own code, whose comments would only take up room.
  void add(std::string_view source, const fs::path& file, int depth = 0) {
    bool is_traced = file.empty();
    for (int number = 1; !source.empty(); ++number) {
      if (!std::exchange(is_traced, true)) {
        traceable_text_ +=
            fmt::format("#line {} {}\n", number,
                        json_string(file.lexically_relative(job_.folder).generic_string()));
      }
      const std::string_view line = take_line(source);
      if (trim(line).starts_with("#pragma once") ||
          (file.empty() && trim(line).starts_with("//")) ||
          add_header(std::string(included_name(line)), file, depth)) {
        is_traced = file.empty();
      } else {
        add_line(line);
      }
      if (text_.size() > 64 * kMiB)
        throw InputError("its sources come to over 64 MiB. Take its tables out.");
    }
  }

  // The host's SDK stands in for the bot's copy, which may be too new for the arena's compiler.
  bool add_header(const std::string& name, const fs::path& from, int depth) {
    if (name.empty()) return false;
    for (const auto& [path, bytes] : sdk_files()) {
      if (!path.starts_with("include/") || !('/' + name).ends_with(path.substr(path.find('/'))))
        continue;
      if (!added_.insert(std::string(path)).second) return true;
      require_unedited(path);
      add(bytes, {});
      return true;
    }
    if (from.empty()) {
      if (name.ends_with(".hpp")) add_runner(name);
      return name.ends_with(".hpp");
    }
    const auto header = find_header(name, from);
    if (header) add_file(*header, depth + 1);
    if (!header && is_missing_at(job_.arena, name)) {
      throw InputError("{} includes <{}>, which {}'s compiler lacks. Do without it.",
                       from.filename().string(), name, job_.arena.title);
    }
    return header.has_value();
  }

  void require_unedited(std::string_view path) const {
    for (const fs::path& file : job_.survey.files()) {
      if (file.generic_string().ends_with(path.substr(path.find('/'))) &&
          read_source_text(file) != bytes_of(sdk_files(), path)) {
        throw InputError(
            "its copy of the SDK's {} differs from the host's, which export uses. Move any changes "
            "into a file of your own, and copy that header from a new bot.",
            file.filename().string());
      }
    }
  }

  std::optional<fs::path> find_header(const std::string& name, const fs::path& from) const {
    const std::vector<fs::path>& files = job_.survey.files();
    std::vector folders{from.parent_path()};
    for (const char* const flag : {"-iquote", "-I"}) {
      for (const std::string& folder : values_of_flag(job_.spec.build, flag))
        folders.push_back(job_.folder / folder);
    }
    for (const fs::path& folder : folders) {
      fs::path file = (folder / name).lexically_normal();
      if (std::ranges::count(files, file) > 0) return file;
    }
    if (names_sources(job_)) return std::nullopt;
    const auto fits = [&](const fs::path& file) {
      return file.generic_string().ends_with('/' + name);
    };
    if (std::ranges::count_if(files, fits) > 1)
      throw InputError("it has several headers named {}. Keep one.", excerpt(name));
    const auto found = std::ranges::find_if(files, fits);
    return found == files.end() ? std::nullopt : std::optional(*found);
  }

  const ExportJob& job_;
  std::string text_;
  std::string traceable_text_;
  std::set<std::string> added_;
};

// Those that its build command names, or else all that belong with the main one.
std::vector<fs::path> sources_to_compile(const ExportJob& job) {
  std::vector<fs::path> files;
  for (const std::string& word : job.spec.build) {
    const fs::path file = (job.folder / word).lexically_normal();
    if (job.survey.find(file) != nullptr && !is_header(file)) files.push_back(file);
  }
  if (!files.empty()) return files;
  if (!job.spec.has_own_folder) return {job.main.path};
  for (const SourceFile* const file : job.survey.files_of(job.main)) {
    if (!is_header(file->path)) files.push_back(file->path);
  }
  return files;
}

// The host offers Seed for every plugin, but passes it on only to one that declares it.
std::string settings_of(const ExportJob& job, const std::vector<OptionValue>& checked,
                        const std::string& sources) {
  std::string seed = "0";
  Words options;
  for (const auto& [name, value] : checked) {
    const bool is_seed = equal_ignoring_case(name, "Seed");
    if (is_seed) seed = std::to_string(parse_integer(value).value_or(0));
    if (!is_seed || lower(sources).find("\"name seed type ") != std::string::npos)
      options.push_back(fmt::format("{{{}, {}}}", json_string(name), json_string(value)));
  }
  return fmt::format(
      "const amazons::exported::Settings& amazons::exported::settings() {{\n"
      "  static const Settings own{{{}, {}, {}, {}, {}, {{{}}}}};\n  return own;\n}}",
      job.movetime(Runtime::native, true), job.movetime(Runtime::native, false),
      job.spec.limits.nodes.value_or(0), job.spec.limits.depth.value_or(0), seed,
      join(options, ", "));
}

std::string compiler_command(const Arena& arena, std::string_view file) {
  const std::string_view macro = find_kind(arena.name)->sources.macro;
  return fmt::format("c++ -std=c++{} {} -w -fmax-errors=3{}{} {} -o entry", arena.cpp_standard,
                     arena.pragma.empty() ? "-O2" : "-O0", macro.empty() ? "" : " -D", macro, file);
}

BuiltBot compiled_entry(const ExportJob& job, const Amalgam& amalgam) try {
  return build_entry(job, compiler_command(job.arena, "entry.cpp"),
                     fmt::format("./entry{}", kProgramExtension));
} catch (const InputError& error) {
  if (error.failure().culprit == Culprit::machine) throw;
  // The author needs the places in the bot's own files.
  write_file(job.folder / ".traceable.cpp", amalgam.traceable_text());
  require_accepted(
      split_words(compiler_command(job.arena, ".traceable.cpp")), job.folder,
      fmt::format("as one file it does not compile as C++{}, which {} has. Change these places:",
                  job.arena.cpp_standard, job.arena.title));
  throw;
}

}  // namespace

std::string export_plugin(const ExportJob& job) {
  const std::vector<OptionValue> options = job.checked_options();
  Amalgam amalgam(job);
  if (!job.arena.pragma.empty()) amalgam.add_line(job.arena.pragma);
  amalgam.add_line(
      fmt::format("// Made by amazons-host export, for {}. The bot's own code is at the end.",
                  job.arena.title));
  amalgam.add_runner(std::string(job.arena.name) + ".cpp");
  if (job.main.path.extension() == ".c") amalgam.add_runner("c_in_cpp.hpp");
  if (!names_sources(job) &&
      (!job.spec.build.empty() ||
       (job.spec.has_own_folder && !Survey(job.spec.base).projects().empty())))
    job.on_note(
        "its build is no plain compiler's command, so any -D flags in it are not exported.");
  for (const std::string& definition : values_of_flag(job.spec.build, "-D")) {
    refuse_full_paths(definition, "its build command", job.arena);
    std::string_view word = definition;
    const std::string_view name = take_while(word, [](char c) { return c != '='; });
    amalgam.add_line(fmt::format("#define {} {}", name, take_prefix(word, "=") ? word : "1"));
  }
  for (const fs::path& file : sources_to_compile(job)) amalgam.add_file(file);
  if (!std::ranges::any_of(job.survey.files_of(job.main), [](const SourceFile* file) {
        return !is_header(file->path) && has_any_of(file->code, kPluginKind.sources.signs);
      }))
    throw InputError(
        "it is a program, and only a plugin can be exported from C or C++. Begin one with 'new'.");
  amalgam.add_line(settings_of(job, options, amalgam.text()));

  job.write_entry("entry.cpp", amalgam.text());
  try_entry(job, compiled_entry(job, amalgam));
  return amalgam.text();
}

}  // namespace amazons::host
