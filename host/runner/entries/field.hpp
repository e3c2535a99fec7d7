// The entries that a command names: players one by one, and whole classes.
#pragma once

#include <map>
#include <memory>
#include <optional>

#include "players/find/catalog.hpp"
#include "players/find/contest_file.hpp"
#include "runner/hand_ins/intake.hpp"

namespace amazons::host {

class Field {
 public:
  // `is_class` says which of the texts name a folder or an archive of entries. It opens those.
  Field(Words texts, const std::function<bool(const std::string&)>& is_class, NoteListener on_note);

  // That of the first class to have one.
  std::optional<fs::path> contest_file() const;
  // Where the paths in a contest file start.
  fs::path base_of(const ContestFile& contest) const;

  // Adds the entries to the plan, after any opponents. With `as_hand_ins`, so is a player that is
  // named by itself. Returns what holds their files, if anything has to. Throws InputError.
  std::shared_ptr<const Intake> enter(Plan& plan, const Catalog& catalog,
                                      const ContestFile* contest, bool as_hand_ins = false) const;

 private:
  bool takes_hand_ins(const ClassFolder& folder, const Catalog& catalog) const;
  std::string defaults_of(const ContestFile* contest) const;

  Words texts_;
  std::map<std::string, ClassFolder> classes_;  // By their texts.
  NoteListener on_note_;
};

}  // namespace amazons::host
