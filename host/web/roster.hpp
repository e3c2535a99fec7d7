// Who can take a side. The page picks by number, and so never names a command or a path.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "players/catalog.hpp"
#include "players/entrant.hpp"

namespace amazons::host {

class Candidate {
 public:
  struct Description {
    std::string name;   // In a saved game.
    std::string label;  // On the page.
    std::string group = {};
    std::optional<Milliseconds> pace = std::nullopt;  // A level's time: asked, but not enforced.
    bool searches = true;  // False if it is known to have no search to show.
  };
  using Finder = std::function<PlayerSpec()>;

  // A person has no finder.
  Candidate(std::size_t id, Description description, Finder find)
      : id_(id), description_(std::move(description)), find_(std::move(find)) {}

  std::size_t id() const { return id_; }
  const Description& description() const { return description_; }
  bool is_person() const { return !find_; }

  // Finds and builds it the first time that this works, which can take minutes. Any thread may
  // call it. Throws InputError.
  const Entrant& entrant() const;

 private:
  std::size_t id_;
  Description description_;
  Finder find_;
  mutable std::mutex building_;
  mutable std::optional<Entrant> entrant_;
};

class Roster {
 public:
  // A person, the levels, and all that the catalog lists. Runs nothing.
  explicit Roster(Catalog catalog);

  // `human`, or a player as on the command line. Throws InputError.
  const Candidate& add(const std::string& text);

  const std::deque<Candidate>& all() const { return candidates_; }
  const Candidate& person() const { return candidates_.front(); }
  const Candidate& default_opponent() const;

  // Gives the hints, fills a person's territory and reviews games.
  const Candidate& adviser() const;
  // Gives the best few lines. It is not in the menus.
  const Candidate& analyst() const { return analyst_; }

 private:
  const Candidate& append(Candidate::Description description, Candidate::Finder find);

  Catalog catalog_;
  Candidate analyst_;
  std::deque<Candidate> candidates_;
  std::map<std::string, const Candidate*> by_text_;
};

}  // namespace amazons::host
