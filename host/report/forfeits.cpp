#include "report/forfeits.hpp"

#include <fmt/format.h>

#include <amazons/notation.hpp>

#include "core/base/text.hpp"
#include "runner/journal/journal_files.hpp"

namespace amazons::host {

std::string ForfeitedGame::heading() const {
  return fmt::format("game {}, as {} against {}, move {}: {}", id, to_string(side),
                     excerpt(opponent), move, name_of(reason));
}

std::vector<std::vector<ForfeitedGame>> forfeits_of(const Run& run, std::size_t most_each) {
  std::vector<std::vector<ForfeitedGame>> forfeits(run.plan().entries.size());
  GameFetcher games(run);
  run.results().for_each([&](std::size_t id, const Result& result) {
    auto& own = forfeits[result.losing_entry()];
    if (!is_fault(result.reason) || own.size() == most_each) return;
    const GameRecord record = games.record(result);
    own.push_back({id, record.names[result.winner], opponent(result.winner), record.length() + 1,
                   result.reason, record.outcome.value().detail});
  });
  return forfeits;
}

std::string account_of_warnings(const Entry& entry) {
  if (entry.warnings.empty()) return "";
  return "\nIts build has warnings, which may tell of a fault:\n" + indented(entry.warnings, 2) +
         '\n';
}

std::string account_of_faults(const Entry& entry, const Standing& player,
                              const std::vector<ForfeitedGame>& forfeits) {
  std::string text = account_of_warnings(entry);
  if (!entry.problem.empty())
    text += "\nIt failed its trial:\n" + indented(entry.problem.text(), 2) + '\n';
  if (forfeits.empty()) return text + "\nIt forfeited no game.\n";
  text += fmt::format("\nIt forfeited {} ({}).{}\n", count_of(player.forfeits(), "game"),
                      count_forfeits(player),
                      player.forfeits() > forfeits.size() ? " These are the first." : "");
  for (const ForfeitedGame& game : forfeits) {
    text += fmt::format("\n{}\n{}\n", game.heading(), indented(game.detail.text(), 2));
  }
  return text;
}

std::string count_forfeits(const Standing& player) {
  std::vector<std::string> counts;
  for (const Reason fault : kFaults) {
    if (player.losses_by(fault) == 0) continue;
    counts.push_back(fmt::format("{} {}", player.losses_by(fault), name_of(fault)));
  }
  return join(counts, ", ");
}

}  // namespace amazons::host
