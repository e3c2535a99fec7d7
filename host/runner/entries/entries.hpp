// From what the user typed to the entries of a run, and from an entry to its player.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/base/errors.hpp"
#include "core/tournament/plan.hpp"
#include "players/find/catalog.hpp"

namespace amazons::host {

// A folder of entries, as against one bot's folder.
bool is_contest_folder(const Catalog& catalog, const std::string& text);

// Among several players, one that holds entries.
bool holds_entries(const Catalog& catalog, const std::string& text);

// To follow "since they". Nothing if it may be a student's.
std::optional<std::string_view> why_not_students(const fs::path& path);

// What lies in a class's folder and is no entry.
class PassedOver {
 public:
  void add(const fs::path& path, std::string_view cause);
  void tell(const fs::path& folder, const NoteListener& on_note) const;

 private:
  std::map<std::string_view, std::vector<std::string>> names_;  // By their cause.
};

// As against a name or a command. Keys may follow.
bool names_path(const Catalog& catalog, const std::string& player);

// Named as it names itself, and not yet made unique. Throws InputError for an unknown player; a
// bot's folder is always accepted, and its faults show when it is tried.
Entry entry_for(const Catalog& catalog, const std::string& player, const fs::path& defaults = {});

// Its subfolders and its plugins, which play where they lie. Throws InputError.
std::vector<Entry> entries_in_folder(const Catalog& catalog, const fs::path& folder,
                                     const NoteListener& on_note);

// Throws InputError.
PlayerSpec spec_of(const Entry& entry, const std::vector<fs::path>& plugin_folders);

}  // namespace amazons::host
