// Finds what has been handed in or changed since a run took in its class.
#pragma once

#include <optional>

#include "runner/entries/entry_changes.hpp"
#include "runner/hand_ins/intake.hpp"

namespace amazons::host {

class Refresh {
 public:
  Refresh(Plan& plan, fs::path run_folder, NoteListener on_note);

  // Adds the new and the changed entries to the changes: those of `source`, or else of the run's
  // own classes. Throws InputError.
  void take_news(EntryChanges& changes, const std::optional<fs::path>& source);

  // Only says that there are some.
  void mention_news();

  // In a run of hand-ins, a file that is added or put in another's place is a hand-in too.
  void take_named_hand_ins(EntryChanges& changes);

  // Once the changes have been applied to the plan.
  void keep_files();

 private:
  std::vector<Entry> entries_now(const std::vector<fs::path>& sources, const NoteListener& on_note);
  std::vector<fs::path> own_classes() const;
  bool is_news(Entry& now);
  const Intake& intake();

  Plan& plan_;
  fs::path run_folder_;
  NoteListener on_note_;
  std::optional<Intake> intake_;
};

}  // namespace amazons::host
