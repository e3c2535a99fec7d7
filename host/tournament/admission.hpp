// Builds and tries a run's entries before any game is played.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "players/entrant.hpp"
#include "tournament/plan.hpp"

namespace amazons::host {

struct Contestant {
  std::optional<Entrant> entrant = std::nullopt;  // Nothing if it cannot start, or is dropped.
  Identity identity = {};
};

class Admission {
 public:
  using Listener = std::function<void(const std::string&)>;

  // Throws InputError if the plan's sandbox cannot be had. `on_note` hears one thread at a time.
  Admission(Plan& plan, const fs::path& results, std::size_t concurrency, Listener on_note);

  // An entry with no fingerprint is new: it is built and tried, and what is found goes into the
  // plan. Any other must be as it was. Throws InputError if it is not, or if a match's player
  // cannot start.
  std::vector<Contestant> admit_all();

  // Builds one entry, under the plan's limits and sandbox. Throws InputError.
  Entrant prepare(const Entry& entry, bool build = true) const;

 private:
  void note_problem(Entry& entry, const std::function<void()>& attempt) const;
  Contestant admit_new(Entry& entry, const std::optional<Entrant>& built) const;
  Contestant admit_again(const Entry& entry) const;
  std::string fingerprint(const Entry& entry) const;
  std::vector<std::string> notes_on(const Entry& entry, const Contestant& contestant) const;

  Plan& plan_;
  std::optional<Sandbox> sandbox_;
  std::size_t concurrency_;
  Listener on_note_;
};

// The first named start that all can play.
Position common_start(const std::vector<Contestant>& contestants, const Plan& plan);

// Throws InputError if a player cannot play the plan's board or one of its openings.
void check_boards(const std::vector<Contestant>& contestants, const Plan& plan);

}  // namespace amazons::host
