#include "bots/settings/bot_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bots/spec/own_files.hpp"
#include "bots/spec/program.hpp"
#include "core/base/errors.hpp"
#include "core/base/text.hpp"

namespace amazons::host {

namespace {

Words words_of(const toml::node& node, std::string_view key) {
  const auto* list = node.as_array();
  if (list == nullptr) return split_words(text_of(node, key));
  Words words;
  for (const toml::node& word : *list) words.push_back(text_of(word, key));
  return words;
}

// The defaults' build makes the defaults' program, and is of no use to an entry that starts
// another.
bool is_built_alike(const Words& command, const Words& usual) {
  if (command.empty() || command == usual) return true;
  return usual.empty() ? !names_script(command) : command.front() == usual.front();
}

class BotFileReader {
 public:
  BotFileReader(PlayerSpec& spec, bool is_default) : spec_(spec), is_default_(is_default) {}

  void read(const toml::table& table, const fs::path& file) {
    const Words usual_command = spec_.command;
    for_each_key(table, file,
                 [&](const toml::key& key, const toml::node& node) { read_key(key.str(), node); });
    if (!gives_build_ && !is_built_alike(spec_.command, usual_command)) spec_.build.clear();
  }

 private:
  void read_key(std::string_view written, const toml::node& node) {
    const std::string key = lower(written);
    PlayerLimits& limits = is_default_ ? spec_.asked.by_defaults : spec_.asked.by_bot_file;
    // Stored files have these two, for what now holds of every bot.
    if (key == "literal-args" || key == "build-on-change") return;
    if (key == "command") {
      spec_.command = words_of(node, key);
    } else if (key == "build") {
      spec_.build = words_of(node, key);
      gives_build_ = true;
    } else if (key == "kind") {
      spec_.kind = find_kind(text_of(node, key));
      if (spec_.kind == nullptr) {
        throw InputError("kind is '{}', but must be one of: {}.", excerpt(text_of(node, key)),
                         join(kind_names(), ", "));
      }
      if (is_default_) spec_.expected_kind = spec_.kind;
      spec_.kind_is_its_own = !is_default_;
    } else if (const auto* options = node.as_table(); options != nullptr && key == "option") {
      for (const auto& [name, value] : *options)
        apply_key(spec_, {"option." + std::string(name.str()), text_of(value, name.str())}, limits);
    } else if (const auto typo = did_you_mean(key, {"command", "build", "kind", "option"});
               !typo.empty() && did_you_mean(key, key_names()).empty()) {
      throw InputError("there is no key '{}'.{}", excerpt(key), typo);
    } else {
      apply_key(spec_, {std::string(written), text_of(node, key)}, limits);
    }
  }

  PlayerSpec& spec_;
  bool is_default_;
  bool gives_build_ = false;
};

void read_folder(PlayerSpec& spec, const BotSource& source) {
  spec.has_own_folder = true;
  const std::string name = source.bot_file.empty() ? std::string(kBotFile) : source.bot_file;
  auto file = find_file(spec.base, name);
  // Notepad adds that ending, and Explorer hides it.
  if (!file && spec.command.empty() && find_file(spec.base, "bot.toml.txt"))
    throw InputError("the folder {} has no bot.toml. Take the .txt off its bot.toml.txt.",
                     shown(spec.base));
  if (!file && spec.command.empty()) file = find_bot_file(spec.base);
  if (file) {
    spec.base = file->parent_path();
    BotFileReader(spec, false).read(parse_toml(read_file(*file, kMiB), *file), *file);
  } else if (const auto files = entries_of(spec.base); files.size() == 1 && is_library(files[0])) {
    spec.command = {files[0].filename().string()};
    spec.build.clear();
  }
}

}  // namespace

PlayerSpec read_defaults(const toml::table& table, const fs::path& file) {
  PlayerSpec spec;
  BotFileReader(spec, true).read(table, file);
  return spec;
}

PlayerSpec read_defaults(std::string_view text, const fs::path& file) {
  return read_defaults(parse_toml(text, file), file);
}

std::optional<Position> board_of_defaults(std::string_view text) {
  const PlayerKind* const kind = read_defaults(text).expected_kind;
  return named_start(kind == nullptr ? "" : kind->board);
}

PlayerSpec describe_bot(const BotSource& source, const fs::path& folder) {
  PlayerSpec spec = read_defaults(source.defaults);
  spec.name = source.name;
  spec.base = folder;
  spec.bundled = source.bundled;
  spec.notes = source.notes;
  spec.encoding = source.encoding;
  if (source.command.empty()) {
    read_folder(spec, source);
  } else {
    spec.command = source.command;
    spec.build.clear();
    spec.kind = &kUciKind;
  }
  if (spec.command.size() == 1 && is_library(spec.command.front())) spec.kind = &kPluginKind;
  if (!source.kind.empty()) {
    spec.kind = find_kind(source.kind);
    spec.kind_is_its_own = true;
    if (spec.kind == nullptr) throw InputError("its kind, {}, is unknown.", excerpt(source.kind));
  }
  if (spec.kind->is_library && !spec.command.empty()) spec.command = {join(spec.command, " ")};
  for (const Key& key : source.keys) apply_key(spec, key, spec.asked.by_keys);
  spec.limits = spec.asked.by_defaults.overridden_by(spec.asked.by_bot_file)
                    .overridden_by(spec.asked.by_keys);

  for (const auto& [word, stored] : source.paths) {
    std::ranges::replace(spec.command, word, stored);
    std::ranges::replace(spec.build, word, stored);
    for (OptionValue& option : spec.options) {
      if (option.name + '=' + option.value != word) continue;
      // A plugin in the host has no folder to start from.
      option.value = spec.in_process ? (spec.base / stored).string() : stored;
    }
    if (word == "dir=") spec.dir = stored;
  }
  if (spec.dir) spec.dir = full_path(spec.base / *spec.dir);
  return spec;
}

std::string name_of(const BotSource& source, const fs::path& folder) try {
  return describe_bot(source, folder).name;
} catch (const InputError&) {
  return source.name;
}

std::optional<fs::path> find_bot_file(const fs::path& folder) {
  constexpr int kDeepest = 4;
  constexpr std::size_t kMostFolders = 1000;
  std::vector<fs::path> level{folder};
  for (int depth = 0; depth <= kDeepest && level.size() <= kMostFolders; ++depth) {
    std::vector<fs::path> files;
    std::vector<fs::path> below;
    for (const fs::path& parent : level) {
      if (const auto file = find_file(parent, kBotFile)) files.push_back(*file);
      std::ranges::copy_if(entries_of(parent), std::back_inserter(below), [](const fs::path& path) {
        return is_folder(path) && !fs::is_symlink(path) &&
               !path.filename().string().starts_with('.') && !is_no_bots(path);
      });
    }
    if (files.size() == 1) return files.front();
    if (!files.empty()) {
      throw InputError("it holds more than one bot: {} and {}. Keep one, or name its folder.",
                       excerpt(files[0].lexically_relative(folder).string(), 200),
                       excerpt(files[1].lexically_relative(folder).string(), 200));
    }
    level = std::move(below);
  }
  return std::nullopt;
}

}  // namespace amazons::host
