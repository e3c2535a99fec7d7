#include "report/caveats.hpp"

#include <fmt/format.h>

#include "core/base/text.hpp"

namespace amazons::host {

std::optional<std::string> caveat_on_copies(const Run& run, const Standings& standings) {
  constexpr std::size_t kGamesForEachHarmlessCopy = 50;
  const std::size_t games = run.results().count();
  if (run.plan().format->gives_marks) return std::nullopt;  // Marks go by wins, and have no error.
  if ((games - standings.distinct_games) * kGamesForEachHarmlessCopy <= games) return std::nullopt;
  return fmt::format(
      "Only {} of the {} games are distinct, and the rest are copies of those. So the errors{} "
      "rest on {}. For more evidence, give more --openings.",
      standings.distinct_games, games, run.plan().sprt ? " and the SPRT" : "",
      count_of(standings.distinct_games, "game"));
}

std::optional<std::string> caveat_on_forfeits(const Run& run) {
  constexpr std::size_t kGamesForEachHarmlessForfeit = 10;
  const Plan& plan = run.plan();
  if (!plan.tuning && !plan.sprt && plan.rungs.empty()) return std::nullopt;
  std::size_t forfeits = 0;
  run.results().for_each(
      [&](std::size_t, const Result& result) { forfeits += is_fault(result.reason) ? 1 : 0; });
  if (forfeits * kGamesForEachHarmlessForfeit <= run.results().count()) return std::nullopt;
  return fmt::format(
      "{} of the {} games were forfeited, so this measures faults as much as strength. Mend them, "
      "and measure again.",
      forfeits, run.results().count());
}

std::vector<std::string> caveats_on(const Plan& plan, const Standing& player) {
  std::vector<std::string> caveats;
  const std::string name = excerpt(player.name);
  if (const LimitValues& limits = plan.entries[player.entry].limits;
      !limits.empty() && !plan.is_rung(plan.entries[player.entry])) {
    caveats.push_back(fmt::format("{} has limits of its own: {}.", name, describe_limits(limits)));
  }
  if (plan.entries[player.entry].bot.in_place)
    caveats.push_back(name + " plays in place, so its files may have changed during the run.");
  if (plan.format->gives_marks && player.entry < plan.opponents && player.forfeits() > 0) {
    caveats.push_back(
        fmt::format("The opponent {0} forfeited {1}, and those count as wins. To play its games "
                    "again: resume DIR --replace {0}",
                    name, count_of(player.forfeits(), "game")));
  }
  if (const auto cores = player.cores(); cores && plan.limits().clock != ClockKind::cpu) {
    caveats.push_back(fmt::format(
        "{} used {:.1f} cores on average, and was charged for one. --clock cpu charges them all.",
        name, *cores));
  }
  return caveats;
}

std::string other_versions_of(const Entry& entry) {
  Words versions;
  for (const Entry& other : entry.other_versions) {
    versions.push_back(other.points
                           ? fmt::format("version {} had {} points", other.version, *other.points)
                           : fmt::format("version {} won {} of {}", other.version, other.wins,
                                         other.wins + other.losses));
  }
  return versions.empty()
             ? ""
             : fmt::format("Version {} counts; {}.", entry.version, join(versions, ", "));
}

static Words notes_on_versions(const Plan& plan) {
  Words notes;
  for (const Entry& entry : plan.entries) {
    if (entry.dropped || entry.other_versions.empty()) continue;
    const std::string other = fmt::format("{}@{}", entry.name, entry.other_versions.back().version);
    notes.push_back(fmt::format("{}: {}", excerpt(entry.name), other_versions_of(entry)));
    if (entry.other_versions.back().bot.is_taken_in())
      notes.back() += " To go back: resume --replace " + quote(other);
  }
  return notes;
}

std::vector<std::string> caveats_of(const Run& run, const Standings& standings,
                                    bool names_versions) {
  Words caveats = names_versions ? notes_on_versions(run.plan()) : Words();
  if (auto copies = caveat_on_copies(run, standings)) caveats.push_back(*std::move(copies));
  if (auto forfeits = caveat_on_forfeits(run)) caveats.push_back(*std::move(forfeits));
  if (const auto& rating = standings.on_ladder; rating && run.results().count() > 0) {
    const auto [lowest, highest] = std::ranges::minmax(run.plan().rungs);
    constexpr double kStillMeasured = 300;
    if (rating->elo > highest + kStillMeasured || rating->elo < lowest - kStillMeasured) {
      caveats.push_back(fmt::format("It is far {} every rung, so its rating is only a bound.",
                                    rating->elo > highest ? "above" : "below"));
    }
  }
  for (const Standing& player : standings.players) {
    std::ranges::move(caveats_on(run.plan(), player), std::back_inserter(caveats));
  }
  return caveats;
}

}  // namespace amazons::host
