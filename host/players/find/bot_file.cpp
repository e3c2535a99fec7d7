#include "players/find/bot_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "players/find/program.hpp"
#include "players/find/toml_file.hpp"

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

class Reader {
 public:
  explicit Reader(const fs::path& folder)
      : spec_{.name = folder.filename().string(),
              .base = folder,
              .dir = folder,
              .own_folder = folder} {}

  void read(const toml::table& table, const fs::path& file) {
    spec_.described_by.push_back(file);
    time_keys_.clear();
    const Words usual_command = spec_.command;
    gives_build_ = false;
    for_each_key(table, file,
                 [&](const toml::key& key, const toml::node& node) { read_key(key.str(), node); });
    if (!gives_build_ && !is_built_alike(spec_.command, usual_command)) spec_.build.clear();
  }

  PlayerSpec finish() {
    const bool names_library = spec_.command.size() == 1 && is_library(spec_.command.front());
    spec_.kind = names_library ? &kPluginKind : kind_;
    if (spec_.kind->is_library && !spec_.command.empty())
      spec_.command = {join(spec_.command, " ")};
    return spec_;
  }

 private:
  void read_key(std::string_view written, const toml::node& node) {
    const std::string key = lower(written);
    if (key == "command") {
      spec_.command = words_of(node, key);
    } else if (key == "build") {
      spec_.build = words_of(node, key);
      gives_build_ = true;
    } else if (key == "kind") {
      const std::string kind = text_of(node, key);
      kind_ = find_kind(kind);
      const bool is_default = lower(spec_.described_by.back().string()).ends_with(kDefaultsFile);
      if (is_default) spec_.expected_kind = kind_;
      spec_.kind_is_its_own = !is_default;
      if (kind_ == nullptr) {
        throw InputError("kind is '{}', but must be one of: {}.", excerpt(kind),
                         join(kind_names(), ", "));
      }
    } else if (const auto* options = node.as_table(); options != nullptr && key == "option") {
      for (const auto& [name, value] : *options) {
        add({"option." + std::string(name.str()), text_of(value, name.str())});
      }
    } else if (const auto typo = did_you_mean(key, {"command", "build", "kind", "option"});
               !typo.empty() && did_you_mean(key, key_names()).empty()) {
      throw InputError("there is no key '{}'.{}", excerpt(key), typo);
    } else {
      add({std::string(written), text_of(node, key)});
    }
  }

  void add(const Key& key) {
    // A file may replace another's kind of time, but not give both itself.
    const std::string name = lower(key.name);
    if (name == "movetime" || name == "tc") {
      time_keys_.push_back(key);
      apply_keys(spec_, time_keys_, spec_.base);
    } else {
      apply_keys(spec_, {key}, spec_.base);
    }
  }

  PlayerSpec spec_;
  const PlayerKind* kind_ = &kUciKind;
  std::vector<Key> time_keys_;
  bool gives_build_ = false;
};

}  // namespace

PlayerSpec read_bot_files(const fs::path& folder, const std::vector<fs::path>& files) {
  Reader reader(folder);
  for (const fs::path& file : files) reader.read(parse_toml(file), file);
  return reader.finish();
}

void check_bot_table(const toml::table& table, const fs::path& file) {
  Reader(file.parent_path()).read(table, file);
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
        std::error_code ignored;
        return fs::is_directory(fs::symlink_status(path, ignored)) &&
               !path.filename().string().starts_with('.');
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
