// From what the user typed to the entries of a run, and from an entry to its player.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/base/errors.hpp"
#include "core/tournament/plan.hpp"
#include "players/find/catalog.hpp"

namespace amazons::host {

// A folder of entries, as against one bot's folder.
bool is_contest_folder(const Catalog& catalog, const std::string& text);

// Named as it names itself, and not yet made unique. Throws InputError for an unknown player; a
// bot's folder is always accepted, and its faults show when it is tried.
Entry entry_for(const Catalog& catalog, const std::string& player, const fs::path& defaults = {});

// Each text is a player or a contest's folder.
std::vector<Entry> gather_entries(const Catalog& catalog, const std::vector<std::string>& texts,
                                  const NoteListener& on_note);

// Throws InputError.
PlayerSpec spec_of(const Entry& entry, const std::vector<fs::path>& plugin_folders);

}  // namespace amazons::host
