#include "runner/entries/entry_changes.hpp"

#include <algorithm>
#include <span>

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
  for (const Entry& other : plan.entries) {
    if (!other.defaults.empty() && names_path(catalog, player)) defaults = other.defaults;
  }
  return entry_for(catalog, player, defaults);
}

void renew(Entry& entry, std::size_t revision) {
  entry.fingerprint.clear();
  entry.since = revision;
  entry.dropped = false;
}

}  // namespace

Entry* entry_replaced_by(Plan& plan, const Entry& fresh) {
  if (fresh.hand_in) return find_entry(plan, fresh.name);
  const auto path_of = [](const Entry& entry) {
    return (entry.base / unquote(entry.player) / "").lexically_normal();
  };
  const fs::path path = path_of(fresh);
  const auto same_path = std::ranges::find(plan.entries, path, path_of);
  const bool is_alone = std::ranges::count(plan.entries, path, path_of) == 1;
  return is_alone && is_folder(path) ? &*same_path : find_entry(plan, fresh.name);
}

void apply_changes(Plan& plan, const EntryChanges& changes, const Catalog& catalog) {
  ++plan.revision;
  if (changes.accept_changes) {
    for (Entry& entry : plan.entries) entry.fingerprint.clear();
  }
  if (!changes.changes_games()) return;
  if (!plan.format->entries_can_change()) {
    throw InputError(
        "--add, --replace, --drop and --refresh need a contest with fixed pairings, such as a "
        "round robin, and "
        "this is a {}. Start a new run.",
        plan.format->name);
  }
  for (const std::string& name : changes.drop) existing_entry(plan, name, "").dropped = true;
  for (const std::string& player : changes.replace) {
    Entry* entry = find_entry(plan, player);
    if (entry == nullptr) {
      Entry mended = late_entry(plan, catalog, player);
      entry = entry_replaced_by(plan, mended);
      if (entry == nullptr)
        entry = &existing_entry(plan, mended.name, " Add ,name=NAME to say which one it replaces.");
      mended.name = entry->name;
      *entry = mended;
    }
    // Files that could not be unpacked may have been put there by hand.
    if (entry->hand_in && !entries_of(entry->base / unquote(entry->player)).empty())
      entry->hand_in->problem.clear();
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
  for (const Entry& fresh : changes.fresh) {
    Entry* const entry = find_entry(plan, fresh.name);
    renew(entry == nullptr ? plan.entries.emplace_back(fresh) : * entry = fresh, plan.revision);
  }
  if (std::ranges::any_of(std::span(plan.entries).first(plan.opponents), &Entry::dropped)) {
    throw InputError(
        "an opponent of the marks cannot be dropped. Change the contest file, and grade again.");
  }
  const auto both_play = [&](const auto& pair) {
    return !plan.entries[pair.first].dropped && !plan.entries[pair.second].dropped;
  };
  if (std::ranges::none_of(plan.format->fixed_pairings(plan.size()), both_play)) {
    throw InputError("that would leave no games. Keep two players, and a gauntlet's first one.");
  }
  if (plan.entries.size() > kMostEntries || most_games_of(plan) > kMostGames) {
    throw InputError("that would pass the limit of {} entries or {} games.", kMostEntries,
                     kMostGames);
  }
}

}  // namespace amazons::host
