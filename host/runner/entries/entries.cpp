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
#include "players/find/contest_file.hpp"
#include "runner/journal/journal_files.hpp"

namespace amazons::host {

namespace {

// A student's folder may hold the journal of a test, so it must have nothing else.
bool holds_only_results(const fs::path& folder) {
  constexpr std::array kWritten{"logs",          "feedback",       "report.html",
                                "standings.csv", "crosstable.csv", "games.pgn",
                                "slurm.sh",      "grades.csv",     "hand-ins"};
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

}  // namespace

bool is_contest_folder(const Catalog& catalog, const std::string& text) {
  const fs::path path = catalog.base() / text;
  return !text.empty() && is_folder(path) && !find_file(path, kBotFile) &&
         std::ranges::count(catalog.items(), text, &CatalogItem::name) == 0;
}

bool holds_entries(const Catalog& catalog, const std::string& text) {
  const fs::path path = catalog.base() / text;
  return is_contest_folder(catalog, text) &&
         (find_file(path, kDefaultsFile) || find_file(path, kContestFile) ||
          std::ranges::any_of(entries_of(path), [](const fs::path& inner) {
            return is_library(inner) || find_file(inner, kBotFile);
          }));
}

std::optional<std::string_view> why_not_students(const fs::path& path) {
  const std::string name = path.filename().string();
  if (name.starts_with('.') || name == "__MACOSX" || name == "__pycache__")
    return "are hidden, or left by a tool";
  if (is_folder(path) && holds_only_results(path)) return "hold only the results of runs";
  return std::nullopt;
}

void PassedOver::add(const fs::path& path, std::string_view cause) {
  names_[cause].push_back(excerpt(path.filename().string(), 200));
}

void PassedOver::tell(const fs::path& folder, const NoteListener& on_note) const {
  for (const auto& [cause, names] : names_) {
    on_note(fmt::format("these in {} are not entries, since they {}: {}", shown(folder), cause,
                        join(names, ", ")));
  }
}

bool names_path(const Catalog& catalog, const std::string& player) {
  return path_exists(catalog.base() / player) ||
         path_exists(catalog.base() / unquote(split_outside_quotes(player, ",").front()));
}

Entry entry_for(const Catalog& catalog, const std::string& player, const fs::path& defaults) {
  Entry entry{.player = player, .base = catalog.base(), .defaults = defaults};
  try {
    const PlayerSpec spec = spec_of(entry, catalog.folders());
    entry.name = spec.name;
    // The last such key counts, so the run keeps its commit when the branch moves on.
    if (!spec.commit.empty()) entry.player += ",rev=" + spec.commit;
  } catch (const InputError&) {
    const fs::path path = full_path(catalog.base() / unquote(player));
    if (!is_folder(path) && !is_library(path)) throw;
    if (!path_exists(path) && player.find('*') != std::string::npos) throw;
    entry.name = path.filename().string();
  }
  entry.name = as_stored(entry.name);
  return entry;
}

std::vector<Entry> entries_in_folder(const Catalog& catalog, const fs::path& folder,
                                     const NoteListener& on_note) {
  const fs::path defaults = find_file(folder, kDefaultsFile).value_or(fs::path());
  // A mistake in it is the organiser's, and must not be charged to every entry.
  if (!defaults.empty()) read_bot_files(folder, {defaults});
  PassedOver passed_over;
  std::vector<Entry> entries;
  for (const fs::path& path : entries_of(folder)) {
    if (path == defaults || entries.size() > kMostEntries) continue;
    if (const auto cause = why_not_students(path)) {
      passed_over.add(path, *cause);
    } else if (!is_folder(path) && !is_library(path)) {
      passed_over.add(path, "are neither plugins nor folders, and there is no contest file");
    } else {
      entries.push_back(entry_for(catalog, quote(path.string()), defaults));
    }
  }
  keep_names_apart(entries);
  passed_over.tell(folder, on_note);
  return entries;
}

PlayerSpec spec_of(const Entry& entry, const std::vector<fs::path>& plugin_folders) {
  PlayerSpec spec = Catalog(entry.base, plugin_folders).find(entry.player, entry.defaults);
  if (!entry.name.empty()) spec.name = entry.name;
  return spec;
}

}  // namespace amazons::host
