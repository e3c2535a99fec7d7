// Builds and tries a run's entries before any game is played.
#pragma once

#include <functional>
#include <optional>
#include <set>
#include <vector>

#include "players/prepared_player.hpp"
#include "runner/blame.hpp"
#include "runner/entries/entries.hpp"

namespace amazons::host {

// By entry. Nothing for one that cannot start, or is dropped.
using PreparedPlayers = std::vector<std::optional<PreparedPlayer>>;

class Admission {
 public:
  // Throws InputError if the plan's sandbox cannot be had. `on_note` hears one thread at a time.
  Admission(Plan& plan, const fs::path& results, std::size_t concurrency, NoteListener on_note);

  // An entry with no fingerprint is new: it is built and tried, and what is found goes into the
  // plan. Any other must be as it was. Throws InputError if it is not, or if a match's player
  // cannot start.
  // `done` has the entries with no game left. An unchanged hand-in among them is not even started.
  PreparedPlayers admit_all(const std::set<std::size_t>& done = {});

  // Builds one entry, under the plan's limits and sandbox. Throws InputError.
  PreparedPlayer prepare(const Entry& entry, bool build = true) const;

  // What one entry asks for that bears on the others.
  std::vector<std::string> notes_for_organiser(const Entry& entry, const PreparedPlayer& prepared,
                                               const Identity& identity) const;

 private:
  void for_each_entry(const std::function<void(std::size_t entry, bool alone)>& attempt) const;
  void note_problem(Entry& entry, const Suspect& suspect, bool alone,
                    const std::function<void()>& attempt) const;
  bool must_work(const Entry& entry) const;
  std::optional<PreparedPlayer> build_new(Entry& entry, bool alone) const;
  void keep_code(PreparedPlayer& prepared, const Entry& entry) const;
  std::optional<PreparedPlayer> admit_new(Entry& entry, const std::optional<PreparedPlayer>& built,
                                          bool alone) const;
  std::optional<PreparedPlayer> admit_again(const Entry& entry) const;
  std::vector<std::string> notes_for(const Entry& entry,
                                     const std::optional<PreparedPlayer>& prepared) const;

  Plan& plan_;
  std::optional<Sandbox> sandbox_;
  std::size_t concurrency_;
  NoteListener on_note_;
};

// Its files are not as they were when it was admitted.
bool has_changed(const Entry& entry, const Plan& plan);
std::vector<std::string> changed_entries(const Plan& plan);

}  // namespace amazons::host
