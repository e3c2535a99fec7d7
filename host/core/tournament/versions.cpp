#include "core/tournament/versions.hpp"

#include "core/tournament/grades.hpp"

namespace amazons::host {

std::vector<EntryTally> tallies_of(const Run& run) {
  std::vector<EntryTally> tallies(run.plan().entries.size());
  run.results().for_each([&](std::size_t, const Result& result) {
    ++tallies[result.winning_entry()].wins;
    ++tallies[result.losing_entry()].losses;
  });
  if (!run.plan().format->gives_marks) return tallies;
  for (const Grade& grade : grades_of(run)) tallies[grade.entry].points = grade.points;
  return tallies;
}

void change_version(Plan& plan, std::size_t entry, Entry fresh, const EntryTally& tally) {
  Entry old = std::move(plan.entries[entry]);
  std::vector<Entry> others = std::exchange(old.other_versions, {});
  const auto same = std::ranges::find_if(others, [&](const Entry& other) {
    return other.bot.plays_like(fresh.bot) && other.can_start;
  });
  const bool is_replay = old.bot.plays_like(fresh.bot) ||
                         (old.bot.in_place && fresh.bot.in_place) ||
                         (old.is_failed_by_machine() && !old.bot.is_taken_in());
  fresh.name = old.name;
  fresh.version = is_replay ? old.version : others.size() + 2;
  fresh.turns.clear();
  fresh.is_tried = false;
  fresh.can_start = true;
  if (!is_replay && same != others.end()) {
    same->hand_in = fresh.hand_in;
    fresh = std::move(*same);
    others.erase(same);
  }
  if (!is_replay) {
    old.wins = tally.wins;
    old.losses = tally.losses;
    old.points = tally.points;
    old.turns.push_back(plan.revision);
    others.insert(std::ranges::upper_bound(others, old.version, {}, &Entry::version),
                  std::move(old));
  }
  fresh.turns.push_back(plan.revision);
  fresh.dropped = false;
  fresh.other_versions = std::move(others);
  plan.entries[entry] = std::move(fresh);
}

}  // namespace amazons::host
