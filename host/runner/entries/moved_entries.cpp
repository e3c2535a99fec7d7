#include "runner/entries/moved_entries.hpp"

#include <fmt/format.h>

#include <set>

#include "core/base/text.hpp"
#include "players/changes/fingerprint.hpp"
#include "players/find/program.hpp"
#include "runner/entries/entries.hpp"
#include "runner/hand_ins/intake.hpp"

namespace amazons::host {

namespace {

// One folder, with all that is in it, has taken the place of another.
struct Relocation {
  fs::path from;
  fs::path to;

  fs::path of(const fs::path& path) const {
    if (path.empty() || !is_inside(path, from)) return path;
    return path == from ? to : to / path.lexically_relative(from);
  }

  Entry of(Entry entry) const {
    entry.base = of(entry.base);
    entry.defaults = of(entry.defaults);
    const fs::path path = unquote(entry.player);
    entry.player = path.is_absolute() && path_exists(of(path))
                       ? quote(of(path).string())
                       : replace_all(entry.player, (from / "").string(), (to / "").string());
    return entry;
  }

  std::vector<fs::path> of(std::vector<fs::path> folders) const {
    for (fs::path& folder : folders) {
      if (!path_exists(folder)) folder = of(folder);
    }
    return folders;
  }
};

enum class Presence : std::uint8_t { missing, changed, same };

Presence presence_of(const Entry& entry, const std::vector<fs::path>& plugin_folders) try {
  const PlayerSpec spec = spec_of(entry, plugin_folders);
  if (!spec.own_folder && !is_folder(locate_player(spec).folder)) return Presence::missing;
  return has_fingerprint(spec, entry.fingerprint) ? Presence::same : Presence::changed;
} catch (const InputError&) {
  // A broken entry is there all the same.
  return path_exists(entry.base / unquote(entry.player)) ? Presence::changed : Presence::missing;
}

void add_with_parents(std::set<fs::path>& folders, fs::path folder) {
  for (; folder.has_relative_path(); folder = folder.parent_path()) folders.insert(folder);
}

}  // namespace

void follow_moved_entries(Plan& plan, const fs::path& run_folder, const NoteListener& on_note) {
  std::vector<Entry*> missing;
  std::set<fs::path> origins;
  for (Entry& entry : plan.entries) {
    // The run's own copies are wherever the run is.
    if (entry.defaults.filename() == kept_defaults(run_folder).filename())
      entry.defaults = kept_defaults(run_folder);
    if (entry.hand_in) entry.base = run_folder;
    if (entry.dropped || presence_of(entry, plan.plugin_folders) != Presence::missing) continue;
    missing.push_back(&entry);
    add_with_parents(origins, entry.base);
    if (const fs::path path = unquote(entry.player); path.is_absolute())
      add_with_parents(origins, path.parent_path());
  }
  std::set<fs::path> destinations;
  add_with_parents(destinations, run_folder);
  add_with_parents(destinations, fs::current_path());

  // Files that are unchanged are the surest sign, so they weigh the most.
  std::pair<std::size_t, std::size_t> best_score;
  std::optional<Relocation> best;
  for (const fs::path& from : origins) {
    for (const fs::path& to : destinations) {
      const Relocation relocation{from, to};
      const auto plugin_folders = relocation.of(plan.plugin_folders);
      std::pair<std::size_t, std::size_t> score;
      for (const Entry* const entry : missing) {
        const Presence presence = presence_of(relocation.of(*entry), plugin_folders);
        score.first += presence == Presence::same ? 1 : 0;
        score.second += presence == Presence::changed ? 1 : 0;
      }
      if (score <= best_score) continue;
      best_score = score;
      best = relocation;
    }
  }
  if (!best) return;

  for (Entry& entry : plan.entries) {
    if (std::ranges::count(missing, &entry) > 0 || !is_folder(entry.base)) entry = best->of(entry);
  }
  plan.classes = best->of(plan.classes);
  plan.not_entries = best->of(plan.not_entries);
  plan.plugin_folders = best->of(plan.plugin_folders);
  plan.sandbox_readable = best->of(plan.sandbox_readable);
  on_note(fmt::format("the entries that were in {} are now in {}.", best->from.string(),
                      best->to.string()));
}

}  // namespace amazons::host
