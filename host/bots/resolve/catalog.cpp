#include "bots/resolve/catalog.hpp"

#include <algorithm>
#include <span>

#include "bots/resolve/revision.hpp"
#include "bots/settings/bot_file.hpp"
#include "bots/spec/program.hpp"
#include "core/base/errors.hpp"
#include "core/base/platform.hpp"
#include "core/base/text.hpp"
#include "os/system.hpp"

namespace amazons::host {

namespace {

std::vector<CatalogItem> items_in(const fs::path& folder) {
  std::vector<CatalogItem> plain;
  std::vector<CatalogItem> prefixed;
  std::vector<CatalogItem> folders;
  std::vector<CatalogItem> foreign;  // Another system's build must not hide this one's.
  for (const fs::path& path : entries_of(folder)) {
    const std::string stem = path.stem().string();
    if (is_library(path) && is_file(path)) {
      const bool has_prefix = stem.starts_with("lib") && stem != "lib";
      const bool is_native = equal_ignoring_case(path.extension().string(), kLibraryExtension);
      auto& native = has_prefix ? prefixed : plain;
      (is_native ? native : foreign).push_back({has_prefix ? stem.substr(3) : stem, path});
    } else if (find_file(path, kBotFile)) {
      folders.push_back({path.filename().string(), path});
    }
  }
  for (const auto* later : {&prefixed, &folders, &foreign}) {
    plain.insert(plain.end(), later->begin(), later->end());
  }
  return plain;
}

Key parse_key(const std::string& part) {
  const std::size_t equals = part.find('=');
  if (equals == std::string::npos) {
    throw InputError(
        "'{}' is not key=value. If the comma before it is part of a path or a "
        "command, put that word in quotes.",
        excerpt(part));
  }
  return {unquote(trim(part.substr(0, equals))), unquote(trim(part.substr(equals + 1)))};
}

std::vector<Key> parse_keys(const std::string& player, const Words& parts) try {
  std::vector<Key> keys;
  PlayerSpec checked;
  for (const std::string& part : std::span(parts).subspan(1)) {
    if (trim(part).empty()) continue;
    Key& key = keys.emplace_back(parse_key(part));
    if (!lower(key.name).starts_with("option.")) key.name = lower(key.name);
    if (key.name != "rev") apply_key(checked, key, checked.limits);
  }
  if (std::ranges::count(keys, "rev", &Key::name) > 0 && (checked.dir || checked.in_place))
    throw InputError("dir and in-place would lead out of the revision's files. Leave them out.");
  return keys;
} catch (const InputError& error) {
  throw InputError("in the player '{}': {}", excerpt(player, 200), error.what());
}

BotSource from_path(const fs::path& path) {
  const std::string name = path.filename().string();
  if (is_folder(path)) return {.name = name, .origin = path};
  const fs::path folder = path.parent_path();
  if (equal_ignoring_case(path.extension().string(), ".toml"))
    return {.name = folder.filename().string(), .origin = folder, .bot_file = name};
  return {.name = archive_stem(path).value_or(path.stem().string()),
          .origin = folder,
          .command = {"./" + name},
          .bundled = folder == Catalog::bundled_folder()};
}

}  // namespace

Catalog::Catalog(fs::path base, std::vector<fs::path> folders)
    : base_(std::move(base)), folders_(std::move(folders)) {}

Catalog Catalog::here(const std::vector<std::string>& first) {
  std::vector<fs::path> folders;
  for (const std::string& folder : first) {
    if (!is_folder(folder)) throw InputError("--plugins is {}, which is not a folder.", folder);
    folders.push_back(full_path(folder));
  }
  for (const fs::path& folder : folders_in_variable("AMAZONS_PLUGINS"))
    folders.push_back(full_path(folder));
  folders.push_back(full_path("plugins"));
  return {fs::current_path(), std::move(folders)};
}

fs::path Catalog::bundled_folder() {
  return full_path(own_executable().parent_path() / AMAZONS_PLUGINS_FROM_BIN);
}

std::vector<CatalogItem> Catalog::items() const {
  std::vector<fs::path> folders = folders_;
  folders.push_back(bundled_folder());
  std::vector<CatalogItem> all;
  for (auto folder = folders.begin(); folder != folders.end(); ++folder) {
    if (std::find(folders.begin(), folder, *folder) != folder) continue;
    std::ranges::move(items_in(*folder), std::back_inserter(all));
  }
  return all;
}

BotSource Catalog::find(const std::string& text) const {
  // A path needs no quotes of its own, so that a shell's completion and wildcards just work.
  if (text.find_first_of(",'\"") != std::string::npos && path_exists(base_ / text))
    return from_path(full_path(base_ / text));
  const Words parts = split_outside_quotes(text, ",");
  std::vector<Key> keys = parse_keys(text, parts);
  std::optional<std::string> revision;
  std::optional<fs::path> dir;
  for (Key& key : keys) {
    if (key.name == "rev") revision = key.value;
    if (key.name == "dir") key.value = dir.emplace(full_path(base_ / key.value)).string();
  }
  std::erase_if(keys, [](const Key& key) { return key.name == "rev"; });

  const std::string what(trim(parts.front()));
  const std::size_t colon = what.find(':');
  const PlayerKind* const kind = colon == what.npos ? nullptr : find_kind(what.substr(0, colon));
  if (kind != nullptr && revision) {
    throw InputError(
        "rev needs a bot's folder or file, and '{}' is a command. Put that into a bot.toml.",
        excerpt(what));
  }
  BotSource source = kind != nullptr ? from_command(*kind, what.substr(colon + 1), dir)
                                     : from_name(unquote(what), revision);
  if (kind != nullptr) source.kind = kind->name;
  for (Key& key : keys) {
    // A bundled bot's folder is not the user's, so its path starts where the player was named.
    if (!source.bundled || !equal_ignoring_case(key.name, fmt::format("option.{}", kWeightsOption)))
      continue;
    if (!is_file(base_ / key.value))
      throw InputError("{} is '{}', which is not a file. Check the path.", key.name,
                       excerpt(key.value, 300));
    key.value = full_path(base_ / key.value).string();
  }
  std::ranges::move(keys, std::back_inserter(source.keys));
  return source;
}

BotSource Catalog::from_name(const std::string& name,
                             const std::optional<std::string>& revision) const {
  if (name.empty()) throw InputError("a player is empty. Name one, such as mcts.");
  const auto all = fs::path(name).has_parent_path() ? std::vector<CatalogItem>{} : items();
  const auto listed = std::ranges::find_if(all, [&](const CatalogItem& item) {
    return item.name == name || (is_library(item.path) && item.path.stem() == name);
  });
  if (listed == all.end() && !path_exists(base_ / name)) fail_unknown(name);
  Checkout files{listed == all.end() ? full_path(base_ / name) : listed->path, ""};
  if (revision) files = check_out(files.path, *revision);
  BotSource source = from_path(files.path);
  if (listed != all.end() && is_library(listed->path)) source.name = name;
  if (!revision) return source;

  const PlayerSpec spec = describe_bot(source, source.origin);
  if (spec.in_place || join_words(spec.command)
                               .append(join_words(spec.build))
                               .find(files.working_tree.string() + '/') != std::string::npos) {
    throw InputError(
        "the bot.toml of {} has in-place or a full path into the working tree, so it would not "
        "play that revision. Commit one without.",
        excerpt(spec.name));
  }
  source.keys = {{"name", excerpt(spec.name + '@' + *revision, 190)}};
  source.commit = files.commit;
  return source;
}

BotSource Catalog::from_command(const PlayerKind& kind, const std::string& command,
                                const std::optional<fs::path>& dir) const {
  const std::string whole = unquote(trim(command));
  if (whole.empty()) {
    throw InputError("{0}: has no command after it. Write one like \"{0}:python3 bot.py\".",
                     kind.name);
  }
  const bool is_path = fs::path(whole).has_parent_path() || !find_on_path(whole);
  const bool is_one_word = kind.is_library || split_words(command).size() == 1;
  if (is_folder(base_ / whole) ? kind.is_foreign && is_path
                               : is_one_word && is_path && is_file(base_ / whole))
    return from_path(full_path(base_ / whole));
  if (!kind.is_a_command()) {
    throw InputError("there is no {} '{}'. Check the path.", kind.is_library ? "file" : "folder",
                     excerpt(whole, 200));
  }
  const Words words = split_words(command);
  try {
    const Program program = locate_command(words, base_, dir);
    return {.name = name_of_command(words), .origin = program.folder, .command = program.words};
  } catch (const InputError& error) {
    throw InputError("{} cannot play: {}", name_of_command(words), error.what());
  }
}

void Catalog::fail_unknown(const std::string& what) const {
  if (what.find('*') != std::string::npos) {
    throw InputError(
        "there is no file '{}': no shell has expanded its *. Name each file, or give a tournament "
        "their folder.",
        excerpt(what, 200));
  }
  std::vector<std::string> candidates;
  const fs::path parent = fs::path(what).parent_path();
  if (parent.empty()) {
    for (const CatalogItem& item : items()) candidates.push_back(item.name);
  }
  for (const fs::path& path : entries_of(base_ / parent)) {
    if (!parent.empty() || is_library(path) || find_file(path, kBotFile)) {
      candidates.push_back((parent / path.filename()).string());
    }
  }
  const std::size_t colon = what.find(':');
  if (colon != std::string::npos && !fs::path(what).has_root_name()) {
    for (const std::string& kind : kind_names()) candidates.push_back(kind + what.substr(colon));
  } else if (what.find(' ') != std::string::npos) {
    const std::string command = excerpt(what, 200);
    throw InputError(
        "there is no player or file '{}'. If that is a command, write {}.", command,
        ways_to_name(command, [](const PlayerKind& kind) { return kind.is_a_command(); }));
  }
  if (parent.empty() && !is_folder(bundled_folder())) {
    throw InputError(
        "there is no player or file '{}', and the bundled bots' folder, {}, is missing. Copy the "
        "whole installed tree, or link to its program.",
        excerpt(what, 200), shown(bundled_folder()));
  }
  throw InputError("there is no player or file '{}'.{} 'amazons-host list' shows the players.",
                   excerpt(what, 200), did_you_mean(what, candidates));
}

}  // namespace amazons::host
