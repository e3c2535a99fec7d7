#include "bots/store/selection.hpp"

#include "bots/sources/guess.hpp"
#include "core/base/text.hpp"

namespace amazons::host {
namespace {

std::string some_names(const std::vector<fs::path>& paths) {
  Words names;
  for (const fs::path& path : paths) names.push_back(shown(path));
  return excerpt(join(names, ", "), 400);
}

bool is_of_system(const fs::path& path) {
  return is_inside_any(path, {"/usr", "/opt", "/etc", "/dev", "/proc", "/sys", "/nix"});
}

bool is_left_out(const fs::path& path, const Distrust* distrust) {
  if (is_no_bots(path)) return true;
  if (distrust == nullptr) return is_forbidden(path);  // The bot could not have read it either.
  if (std::ranges::count(distrust->secrets, path) > 0) return true;
  if (fs::is_symlink(path) || !is_forbidden(path)) return false;
  throw missing_tool(fmt::format("you may not read {}", shown(path)));
}

class Selector {
 public:
  Selector(BotSource& source, const PlayerSpec& spec, const Distrust* distrust)
      : source_(source),
        spec_(spec),
        distrust_(distrust),
        room_(distrust == nullptr ? kRoomForBot : distrust->room),
        files_(distrust == nullptr ? FileList::LinksOut::followed : FileList::LinksOut::left_out,
               [distrust](const fs::path& path) { return is_left_out(path, distrust); }) {}

  Selection select() {
    add_folder();
    if (distrust_ == nullptr || !source_.command.empty()) add_named_paths();
    if (!outside_.empty() && !spec_.bundled) {
      source_.notes.push_back(
          fmt::format("it plays with a copy of {}, so what it writes there is not kept.",
                      some_names(outside_)));
    }
    if (!files_.links_left_out().empty()) {
      source_.notes.push_back("these links lead out of its folder, and are left out: " +
                              some_names(files_.links_left_out()));
    }
    // The host never rewrites a script, so such a path leads past the copy.
    for (const fs::path& path :
         distrust_ == nullptr ? sources_named_in(files_) : std::set<fs::path>()) {
      source_.notes.push_back(
          fmt::format("one of its files has the full path of {}, which is used as it is then, and "
                      "not as it was entered. Make that path relative.",
                      shown(path)));
    }
    fs::path top = source_.origin;
    for (const auto& [path, item] : files_.items()) {
      if (path.root_path() != top.root_path())
        throw InputError("{} is on another drive. Move it to the bot's folder", shown(path));
      while (!is_inside(path, top)) top = top.parent_path();
    }
    source_.folder = source_.origin == top ? "" : source_.origin.lexically_relative(top);
    return {std::move(files_), top};
  }

 private:
  void add_folder() {
    if (source_.command.empty()) return files_.add(source_.origin, room_);
    const bool is_plugin = spec_.kind->is_library;
    if (named_source(spec_) || spec_.bundled || (is_plugin && distrust_ != nullptr))
      return files_.add(full_path(source_.origin / spec_.command.front()), room_);
    Program program = locate_command(spec_.command, source_.origin, source_.origin);
    for (const OptionValue& option : spec_.options) program.words.push_back(option.value);
    std::erase_if(program.files, [&](const fs::path& file) { return is_of_machine(file); });
    if (is_plugin) return add_mentioned(files_, program, room_);
    if (add_surroundings(files_, program, room_)) return;
    source_.notes.push_back(
        fmt::format("{} is too large or too general to be taken whole, so it gets only the {} that "
                    "it names. If it lacks one, give it a folder of its own.",
                    source_.origin.string(), count_of(files_.items().size(), "file")));
  }

  void add_named_paths() {
    const fs::path dir = spec_.dir.value_or(spec_.base);
    for (const Words* const command : {&spec_.command, &spec_.build}) {
      for (const std::string& word : *command) {
        const auto at = path_in(*command, word);
        if (!at || *at >= word.size()) continue;
        const bool is_in_dir = command == &spec_.command && path_exists(dir / word.substr(*at));
        if (const auto stored =
                add_path(is_in_dir ? dir : spec_.base, word.substr(*at), command == &spec_.build))
          source_.paths.push_back({word, word.substr(0, *at) + *stored});
      }
    }
    if (const auto stored = spec_.dir ? add_path(spec_.base, dir) : std::nullopt)
      source_.paths.push_back({"dir=", *stored});
    for (const auto& [name, value] : spec_.options) {
      // A plugin in the host has no private copy, and so must not write into the store.
      if (spec_.bundled ? !equal_ignoring_case(name, kWeightsOption) : spec_.in_process) continue;
      const bool is_path = value.find_first_of(kFolderSeparators) != std::string::npos;
      if (const auto stored = is_path ? add_path(dir, value) : std::nullopt)
        source_.paths.push_back({name + '=' + value, *stored});
    }
  }

  // How the stored bot must name that path, if not as it does now.
  std::optional<std::string> add_path(const fs::path& from, const fs::path& named,
                                      bool is_for_build = false) {
    if (!is_file(from / named) && !is_folder(from / named)) return std::nullopt;
    const fs::path path = full_path(from / named);
    const bool is_stored = files_.items().contains(path) || path == source_.origin;
    // Only a build's, since a bot may be called mybot-gcc.
    const bool is_compiler =
        is_for_build && !is_inside(path, source_.origin) && is_toolchains_program(path);
    if (is_tool(path) || (!is_stored && (is_compiler || is_of_machine(path)))) return path.string();
    if (!is_stored) {
      files_.add(path, room_);
      if (!is_inside(path, source_.origin)) outside_.push_back(path);
    }
    if (named.is_relative() && (from / named).lexically_normal() == path) return std::nullopt;
    return ("." / path.lexically_relative(from)).string();
  }

  bool is_of_machine(const fs::path& path) const {
    return !is_inside(path, source_.origin) &&
           (holds_home_or_temporary_folder(path) || is_of_system(path));
  }

  BotSource& source_;
  const PlayerSpec& spec_;
  const Distrust* distrust_;
  Room room_;
  FileList files_;
  std::vector<fs::path> outside_;
};

}  // namespace

std::set<fs::path> sources_named_in(const FileList& files) {
  std::set<fs::path> named;
  const auto is_in_path = [](char c) {
    return std::string_view(" \t\r\n\"'<>()=;").find(c) == std::string_view::npos;
  };
  for (const auto& [file, item] : files.items()) {
    if (item.type != fs::file_type::regular || file.extension() == ".toml") continue;
    const std::string text = read_start_of_file(file, 64 * kKiB);
    if (text.find('\0') != std::string::npos) continue;
    for (std::string_view rest = text; !rest.empty(); take_while(rest, std::not_fn(is_in_path))) {
      std::string_view word = take_while(rest, is_in_path);
      const bool is_included = take_prefix(word, "-I");
      if (!word.starts_with('/') || is_of_system(word)) continue;
      if (is_included ? is_folder(word) : language_of(word) != nullptr && is_file(word))
        named.emplace(word);
    }
  }
  return named;
}

Selection select_files(BotSource& source, const PlayerSpec& spec, const Distrust* distrust) try {
  return Selector(source, spec, distrust).select();
} catch (const InputError& error) {
  Failure failure = error.failure();
  failure.cause = fmt::format("its files cannot be taken in: {}. Keep only the bot's own there{}.",
                              failure.cause, distrust == nullptr ? ", or add ,in-place=true" : "");
  throw InputError(failure);
}

}  // namespace amazons::host
