#include "runner/entries/entry_changes.hpp"

#include <algorithm>

#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "core/tournament/schedule.hpp"
#include "runner/entries/entries.hpp"

namespace amazons::host {

namespace {

Entry* find_entry(Plan& plan, const std::string& name) {
  const auto found = std::ranges::find(plan.entries, name, &Entry::name);
  return found == plan.entries.end() ? nullptr : &*found;
}

Entry& existing_entry(Plan& plan, const std::string& name, std::string_view way_out) {
  if (Entry* const entry = find_entry(plan, name)) return *entry;
  std::vector<std::string> names;
  for (const Entry& entry : plan.entries) names.push_back(entry.name);
  throw InputError("the run has no player named '{}'.{}{}", excerpt(name),
                   did_you_mean(name, names), way_out);
}

// A late entry gets the contest's defaults, as the others did.
Entry late_entry(const Plan& plan, const Catalog& catalog, const std::string& player) {
  fs::path defaults;
  const fs::path path =
      full_path(catalog.base() / unquote(split_outside_quotes(player, ",").front()));
  for (const Entry& other : plan.entries) {
    if (!other.defaults.empty() && path_exists(path)) defaults = other.defaults;
  }
  return entry_for(catalog, player, defaults);
}

void renew(Entry& entry, std::size_t revision) {
  entry.fingerprint.clear();
  entry.since = revision;
  entry.dropped = false;
}

}  // namespace

void apply_changes(Plan& plan, const EntryChanges& changes, const Catalog& catalog) {
  ++plan.revision;
  if (changes.accept_changes) {
    for (Entry& entry : plan.entries) entry.fingerprint.clear();
  }
  if (!changes.changes_games()) return;
  if (!plan.format->entries_can_change()) {
    throw InputError(
        "--add, --replace and --drop need fixed pairings, as in a round robin or a gauntlet, and "
        "this is a {}. Start a new run.",
        plan.format->name);
  }
  for (const std::string& name : changes.drop) existing_entry(plan, name, "").dropped = true;
  for (const std::string& player : changes.replace) {
    Entry* entry = find_entry(plan, player);
    if (entry == nullptr) {
      const Entry mended = late_entry(plan, catalog, player);
      entry = &existing_entry(plan, mended.name, " Add ,name=NAME to say which one it replaces.");
      *entry = mended;
    }
    renew(*entry, plan.revision);
  }
  for (const std::string& player : changes.add) {
    const Entry late = late_entry(plan, catalog, player);
    Entry* entry = find_entry(plan, late.name);
    if (entry != nullptr && !entry->dropped) {
      throw InputError(
          "the run already has {}. Use --replace for a mended entry, or add ,name=NAME.",
          late.name);
    }
    renew(entry == nullptr ? plan.entries.emplace_back(late) : * entry = late, plan.revision);
  }
  const auto both_play = [&](const auto& pair) {
    return !plan.entries[pair.first].dropped && !plan.entries[pair.second].dropped;
  };
  if (std::ranges::none_of(plan.format->fixed_pairings(plan.entries.size()), both_play)) {
    throw InputError("that would leave no games. Keep two players, and a gauntlet's first one.");
  }
  if (plan.entries.size() > kMostEntries || most_games_of(plan) > kMostGames) {
    throw InputError("that would pass the limit of {} entries or {} games.", kMostEntries,
                     kMostGames);
  }
}

}  // namespace amazons::host
