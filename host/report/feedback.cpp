#include "report/feedback.hpp"

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/base/words.hpp"
#include "os/files.hpp"
#include "report/caveats.hpp"
#include "report/forfeits.hpp"
#include "report/terminal/text_report.hpp"

namespace amazons::host {

namespace {

constexpr std::size_t kForfeitsShown = 10;

std::string letter(const Run& run, const Standing& player, const Standings& standings,
                   const std::vector<ForfeitedGame>& forfeits) {
  const Entry& entry = run.plan().entries[player.entry];
  std::string text = fmt::format(
      "{}, entered as {}\n{}\n\nRank {} of {}: won {} and lost {}.", excerpt(player.name, 200),
      excerpt(fs::path(unquote(entry.player)).filename().string(), 200), describe_plan(run.plan()),
      player.rank, standings.players.size(), player.wins, player.losses);
  if (!entry.can_start) {
    return text + "\n\nIt could not start, so it lost to every entry that could:\n" +
           indented(entry.problem, 2) + '\n';
  }
  text += fmt::format(
      " Elo {} +/- {:.0f}, where the average is 0.\nIt used {:.0f} ms a move, and {:.0f} ms of "
      "CPU.\n",
      signed_elo(player.rating.elo), player.rating.error, player.per_move(player.time_ms),
      player.per_move(player.cpu_ms));
  if (const auto copies = caveat_on_copies(run, standings)) text += *copies + '\n';
  for (const std::string& caveat : caveats_on(run.plan(), player)) text += caveat + '\n';
  if (!entry.problem.empty())
    text += "\nIt failed its trial:\n" + indented(entry.problem, 2) + '\n';
  if (forfeits.empty()) return text + "\nIt forfeited no game.\n";
  text += fmt::format("\nIt forfeited {} ({}).{}\n", count_of(player.forfeits(), "game"),
                      count_forfeits(player),
                      player.forfeits() > forfeits.size() ? " These are the first." : "");
  for (const ForfeitedGame& game : forfeits) {
    text += fmt::format("\n{}\n{}\n", game.heading(), indented(game.detail, 2));
  }
  return text;
}

}  // namespace

void write_feedback(const Run& run, const Standings& standings) {
  const auto forfeits = forfeits_of(run, kForfeitsShown);
  std::vector<std::string> files;  // By entry, so that a name does not move with the ranks.
  std::vector<std::string> keys;
  for (const Entry& entry : run.plan().entries) {
    const std::string name = safe_file_name(entry.name);
    keys.push_back(unused_name(path_key(name), keys));
    files.push_back(name + keys.back().substr(name.size()));
    if (entry.dropped) fs::remove(run.folder() / "feedback" / (files.back() + ".txt"));
  }
  for (const Standing& player : standings.players) {
    write_file(run.folder() / "feedback" / (files[player.entry] + ".txt"),
               printable(letter(run, player, standings, forfeits[player.entry])));
  }
}

}  // namespace amazons::host
