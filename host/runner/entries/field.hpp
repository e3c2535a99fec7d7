// The entries that a command names: players one by one, and whole classes.
#pragma once

#include "bots/resolve/catalog.hpp"
#include "bots/settings/contest_file.hpp"
#include "core/ratings/ladder.hpp"
#include "core/tournament/plan.hpp"
#include "runner/hand_ins/intake.hpp"

namespace amazons::host {

// A folder that is not named as one bot's.
bool is_contest_folder(const Catalog& catalog, const std::string& text);

// Among several players, a folder or an archive that holds entries.
bool holds_entries(const Catalog& catalog, const std::string& text);

// Unless it is bundled, it is in the encoding of the plan's class.
Entry with_encoding(Entry entry, const Plan& plan);

// Named as it names itself, and not yet made unique. One that is given by its path gets the
// defaults. Throws InputError for an unknown player.
Entry entry_for(const Catalog& catalog, const std::string& player,
                const std::string& defaults = "");

Entry entry_of(const Rung& rung);

// The hand-ins of that class. With no `defaults`, they have the
// class's defaults.toml.
TakenClass hand_ins_of(const ClassFolder& folder, const Plan& plan,
                       const std::optional<std::string>& defaults, const NoteListener& on_note);

// Throws InputError, since a mistake in it is the organiser's.
std::string read_defaults_file(const fs::path& file);

class Field {
 public:
  // `is_class` says which of the texts name a folder or an archive of entries. It opens those.
  Field(Words texts, const std::function<bool(const std::string&)>& is_class, NoteListener on_note);

  // That of the first class to have one.
  std::optional<fs::path> contest_file() const;

  // Where the paths in a contest file start.
  fs::path base_of(const ContestFile& contest) const;

  // Adds the entries to the plan, after any opponents. With `as_hand_ins`, so is a player that is
  // named by itself. Throws InputError.
  void enter(Plan& plan, const Catalog& catalog, const std::optional<std::string>& defaults,
             bool as_hand_ins = false) const;

 private:
  Words texts_;
  std::map<std::string, ClassFolder> classes_;  // By their texts.
  NoteListener on_note_;
};

// Students keep their names, so it is an opponent that gives way.
void make_names_unique(Plan& plan);

}  // namespace amazons::host
