// The work that members wait for, and that so goes before the games: building and trying their
// uploads, and finding their weak spots.
#pragma once

#include <set>
#include <thread>

#include "bots/spec/program.hpp"
#include "league/league.hpp"
#include "players/player.hpp"

namespace amazons::host {

class Trials {
 public:
  Trials(League& league, std::size_t threads);

 private:
  class Turn;

  bool work();

  League& league_;
  std::mutex mutex_;
  std::set<Id> members_served_;  // Each has one job at a time, in the order of their uploads.
  std::vector<std::jthread> threads_;
};

// On the league's terms, and in its sandbox. Throws InputError.
BuiltBot build_in_league(const League& league, Entry entry);

}  // namespace amazons::host
