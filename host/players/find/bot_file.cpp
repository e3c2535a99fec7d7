#include "players/find/bot_file.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>

#include "core/base/errors.hpp"
#include "core/base/text.hpp"

namespace amazons::host {

namespace {

// Each dot of a key nests a table, and toml++ would overflow the stack on a very deep one.
constexpr std::ptrdiff_t kMostDots = 4000;

toml::table parse_toml(const fs::path& file) {
  const std::string text = with_plain_line_ends(read_file(file, kMiB));
  if (text.find('\0') != std::string::npos) {
    throw InputError("{} is UTF-16, or not text. Save it as UTF-8.", shown(file));
  }
  if (std::ranges::count(text, '.') > kMostDots) {
    throw InputError("{} has over {} dots, which is the limit. Shorten it.", shown(file),
                     kMostDots);
  }
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw InputError("{}, line {}, column {}: {}.\n{}", shown(file), error.source().begin.line,
                     error.source().begin.column, error.description(),
                     is_utf8(text) ? "A line reads key = \"text\"; use 'single quotes' around "
                                     "backslashes, and # before a comment."
                                   : "Save it as UTF-8, which TOML must be.");
  }
}

std::string text_of(const toml::node& node, std::string_view key) {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* number = node.as_integer()) return std::to_string(number->get());
  if (const auto* number = node.as_floating_point()) return fmt::format("{}", number->get());
  if (const auto* flag = node.as_boolean()) return fmt::format("{}", flag->get());
  throw InputError("{} must be text in quotes, a number, true or false.", excerpt(key));
}

Words words_of(const toml::node& node, std::string_view key) {
  const auto* list = node.as_array();
  if (list == nullptr) return split_words(text_of(node, key));
  Words words;
  for (const toml::node& word : *list) words.push_back(text_of(word, key));
  return words;
}

class Reader {
 public:
  explicit Reader(const fs::path& folder)
      : spec_{.name = folder.filename().string(),
              .base = folder,
              .dir = folder,
              .own_folder = folder} {}

  void read(const fs::path& file) {
    spec_.described_by.push_back(file);
    time_keys_.clear();
    for (const auto& [key, node] : parse_toml(file)) {
      try {
        read_key(key.str(), node);
      } catch (const InputError& error) {
        throw InputError("{}, line {}: {}", shown(file), key.source().begin.line, error.what());
      }
    }
  }

  PlayerSpec finish() {
    if (spec_.command.empty()) return spec_;
    const bool names_library = spec_.command.size() == 1 && is_library(spec_.command.front());
    spec_.kind = names_library ? &kPluginKind : kind_;
    if (spec_.kind->is_library) spec_.command = {join(spec_.command, " ")};
    return spec_;
  }

 private:
  void read_key(std::string_view written, const toml::node& node) {
    const std::string key = lower(written);
    if (key == "command") {
      spec_.command = words_of(node, key);
    } else if (key == "build") {
      spec_.build = words_of(node, key);
    } else if (key == "kind") {
      const std::string kind = text_of(node, key);
      kind_ = find_kind(kind);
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
};

}  // namespace

PlayerSpec read_bot_keys(const fs::path& folder, const std::vector<fs::path>& files) {
  Reader reader(folder);
  for (const fs::path& file : files) reader.read(file);
  return reader.finish();
}

PlayerSpec read_bot_files(const fs::path& folder, const std::vector<fs::path>& files) {
  PlayerSpec spec = read_bot_keys(folder, files);
  if (spec.command.empty()) {
    throw InputError("{} has no command. Add one like: command = \"python3 bot.py\"",
                     shown(files.back()));
  }
  return spec;
}

}  // namespace amazons::host
