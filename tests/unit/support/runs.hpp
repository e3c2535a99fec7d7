// Runs whose results are made up, so that no player is needed.
#pragma once

#include <functional>
#include <string>

#include "core/tournament/run.hpp"

namespace amazons::test {

using namespace host;

inline const TournamentFormat* const kMatch = find_format("match");
inline const TournamentFormat* const kRoundRobin = find_format("round-robin");
inline const TournamentFormat* const kGauntlet = find_format("gauntlet");
inline const TournamentFormat* const kSwiss = find_format("swiss");
inline const TournamentFormat* const kKnockout = find_format("knockout");

inline Plan plan_of(const TournamentFormat* format, std::size_t entries, std::size_t games,
                    std::size_t rounds = 0) {
  Plan plan{.format = format, .games = games, .rounds = rounds};
  for (std::size_t i = 0; i < entries; ++i) plan.entries.push_back({.name = std::to_string(i)});
  return plan;
}

using Decider = std::function<Outcome(const ScheduledGame&)>;

inline Outcome first_entry_wins(const ScheduledGame& scheduled) {
  return {scheduled.entries.white < scheduled.entries.black ? Side::white : Side::black};
}

inline Outcome white_wins(const ScheduledGame& /*scheduled*/) { return {Side::white}; }

// It differs for each number, so that no game is a copy of another.
inline Game numbered_game(std::size_t number) {
  std::string ranks;
  for (int rank = 0; rank < 3; ++rank) {
    for (int column = 0; column < 8; ++column, number /= 2) ranks += number % 2 == 1 ? '*' : 'Q';
    ranks += '/';
  }
  return Game(parse_fen(ranks + "Q6q w"));
}

inline void add_result(Run& run, std::size_t id, const Decider& decide) {
  const ScheduledGame scheduled = run.schedule().at(id);
  run.add({.id = id, .tree = GameTree(numbered_game(id)), .outcome = decide(scheduled)},
          scheduled.entries, "journal", 0);
}

inline Run finished_run(const Plan& plan, const Decider& decide) {
  Run run("", plan);
  std::size_t id = 0;
  do {
    for (; id < run.schedule().size(); ++id) {
      if (run.needs(id)) add_result(run, id, decide);
    }
  } while (run.advance());
  return run;
}

// White and Black of each game in the order of the ids: "0-1 1-0".
inline std::string pairings_of(const Schedule& schedule) {
  std::string text;
  for (std::size_t id = 0; id < schedule.size(); ++id) {
    const auto [white, black] = schedule.at(id).entries;
    text += (id == 0 ? "" : " ") + std::to_string(white) + "-" + std::to_string(black);
  }
  return text;
}

}  // namespace amazons::test
