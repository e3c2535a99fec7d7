#include "runner/entries/entries.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <span>

#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "core/journal/header.hpp"
#include "players/find/bot_file.hpp"
#include "runner/journal/journal_files.hpp"

namespace amazons::host {

namespace {

// A student's folder may hold the journal of a test, so it must have nothing else.
bool holds_only_results(const fs::path& folder) {
  constexpr std::array kWritten{"logs",           "feedback",  "report.html", "standings.csv",
                                "crosstable.csv", "games.pgn", "slurm.sh"};
  const std::vector<fs::path> inside = entries_of(folder);
  const auto is_written = [&](const fs::path& path) {
    const std::string name = path.filename().string();
    return name.starts_with('.') || path.extension() == ".jsonl" || path.extension() == ".log" ||
           std::ranges::count(kWritten, name) > 0;
  };
  if (holds_run(folder) || is_folder(folder / ".starting"))
    return std::ranges::all_of(inside, is_written);
  return folder.filename() == "results" && std::ranges::all_of(inside, [](const fs::path& run) {
           return holds_run(run) || is_folder(run / ".starting");
         });
}

// To follow "since they".
std::optional<std::string_view> why_no_entry(const fs::path& path) {
  const std::string name = path.filename().string();
  if (name.starts_with('.') || name == "__MACOSX" || name == "__pycache__")
    return "are hidden, or left by a tool";
  if (!is_folder(path))
    return is_library(path) ? std::nullopt : std::optional("are neither plugins nor folders");
  if (holds_only_results(path)) return "hold only the results of runs";
  return std::nullopt;
}

// So that no entry can take the name of another, those that would share one get their folders'.
void keep_names_apart(std::span<Entry> entries) {
  const auto folder_name = [](const Entry& entry) {
    return as_stored(fs::path(unquote(entry.player)).filename().string());
  };
  std::map<std::string, int> claims;
  for (const Entry& entry : entries) {
    ++claims[entry.name];
    if (entry.name != folder_name(entry)) ++claims[folder_name(entry)];
  }
  for (Entry& entry : entries) {
    if (claims[entry.name] > 1) entry.name = folder_name(entry);
  }
}

void add_folder(const Catalog& catalog, const fs::path& folder, std::vector<Entry>& entries,
                const NoteListener& on_note) {
  const fs::path defaults = find_file(folder, kDefaultsFile).value_or(fs::path());
  // A mistake in it is the organiser's, and must not be charged to every entry.
  if (!defaults.empty()) read_bot_keys(folder, {defaults});
  std::map<std::string_view, std::vector<std::string>> passed_over;
  const std::size_t before = entries.size();
  for (const fs::path& path : entries_of(folder)) {
    if (path == defaults) continue;
    if (const auto cause = why_no_entry(path)) {
      passed_over[*cause].push_back(excerpt(path.filename().string(), 200));
      continue;
    }
    entries.push_back(entry_for(catalog, quote(path.string()), defaults));
    if (entries.size() > kMostEntries) return;
  }
  if (entries.size() == before) {
    throw InputError(
        "{} has no bot.toml, and no plugins or subfolders to take as entries. Give each bot a "
        "subfolder with a bot.toml, or name the players one by one.",
        shown(folder));
  }
  keep_names_apart(std::span(entries).subspan(before));
  for (const auto& [cause, names] : passed_over) {
    on_note(fmt::format("these in {} are not entries, since they {}: {}", shown(folder), cause,
                        join(names, ", ")));
  }
}

}  // namespace

bool is_contest_folder(const Catalog& catalog, const std::string& text) {
  const fs::path path = catalog.base() / text;
  return !text.empty() && is_folder(path) && !find_file(path, kBotFile) &&
         std::ranges::count(catalog.items(), text, &CatalogItem::name) == 0;
}

Entry entry_for(const Catalog& catalog, const std::string& player, const fs::path& defaults) {
  Entry entry{.player = player, .base = catalog.base(), .defaults = defaults};
  try {
    entry.name = spec_of(entry, catalog.folders()).name;
  } catch (const InputError&) {
    const fs::path path = full_path(catalog.base() / unquote(player));
    if (!is_folder(path) && !is_library(path)) throw;
    if (!path_exists(path) && player.find('*') != std::string::npos) throw;
    entry.name = path.filename().string();
  }
  entry.name = as_stored(entry.name);
  return entry;
}

std::vector<Entry> gather_entries(const Catalog& catalog, const std::vector<std::string>& texts,
                                  const NoteListener& on_note) {
  std::vector<Entry> entries;
  for (const std::string& text : texts) {
    const fs::path path = catalog.base() / text;
    // Among several, a folder is an entry itself unless it has defaults or plugins for others.
    const bool holds_entries = is_contest_folder(catalog, text) &&
                               (texts.size() == 1 || find_file(path, kDefaultsFile) ||
                                std::ranges::any_of(entries_of(path), [](const fs::path& inner) {
                                  return is_library(inner) || find_file(inner, kBotFile);
                                }));
    if (holds_entries) {
      add_folder(catalog, full_path(path), entries, on_note);
    } else {
      entries.push_back(entry_for(catalog, text));
    }
    if (entries.size() > kMostEntries) {
      throw InputError("there are over {} entries, which is the limit. Split them.", kMostEntries);
    }
  }
  std::vector<std::string> names;
  for (Entry& entry : entries) entry.name = names.emplace_back(unused_name(entry.name, names));
  return entries;
}

PlayerSpec spec_of(const Entry& entry, const std::vector<fs::path>& plugin_folders) {
  PlayerSpec spec = Catalog(entry.base, plugin_folders).find(entry.player, entry.defaults);
  if (!entry.name.empty()) spec.name = entry.name;
  return spec;
}

}  // namespace amazons::host
