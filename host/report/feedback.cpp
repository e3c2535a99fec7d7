#include "report/feedback.hpp"

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/base/words.hpp"
#include "os/files.hpp"
#include "report/caveats.hpp"
#include "report/descriptions.hpp"
#include "report/forfeits.hpp"
#include "report/grades/grade_letters.hpp"

namespace amazons::host {

namespace {

std::string letter(const Run& run, const Standing& player, const Standings& standings,
                   const std::vector<ForfeitedGame>& forfeits) {
  const Entry& entry = run.plan().entries[player.entry];
  std::string text = fmt::format(
      "{}, entered as {}\n{}\n\nRank {} of {}: won {} and lost {}.", excerpt(player.name, 200),
      excerpt(fs::path(unquote(entry.player)).filename().string(), 200), describe_plan(run.plan()),
      player.rank, standings.players.size(), player.wins, player.losses);
  if (!entry.guess.empty()) text += fmt::format(" Note that {}", entry.guess);
  if (!entry.other_versions.empty()) text += ' ' + other_versions_of(entry);
  if (!entry.can_start) {
    return text + "\n\nIt could not start, so it lost to every entry that could:\n" +
           indented(entry.problem.text(), 2) + '\n' + account_of_warnings(entry);
  }
  text += fmt::format(
      " Elo {} +/- {:.0f}, where the average is 0.\nIt used {:.0f} ms a move, and {:.0f} ms of "
      "CPU.\n",
      signed_elo(player.rating.elo), player.rating.error, player.per_move(player.time_ms),
      player.per_move(player.cpu_ms));
  if (const auto copies = caveat_on_copies(run, standings)) text += *copies + '\n';
  for (const std::string& caveat : caveats_on(run.plan(), player)) text += caveat + '\n';
  return text + account_of_faults(entry, player, forfeits);
}

// By entry, so that a name does not move with the ranks. They lack their extensions.
Words feedback_files(const Plan& plan) {
  Words files;
  Words keys;
  for (const Entry& entry : plan.entries) {
    const std::string name = safe_file_name(entry.name);
    keys.push_back(unused_name(path_key(name), keys));
    files.push_back("feedback/" + name + keys.back().substr(name.size()));
  }
  return files;
}

}  // namespace

void write_feedback(const Run& run, const Standings& standings, ReportWriter& writer) {
  const Words files = feedback_files(run.plan());
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (!run.plan().entries[i].dropped) continue;
    for (const char* const extension : {".txt", ".pgn"}) writer.remove(files[i] + extension);
  }
  if (run.plan().format->gives_marks) {
    GradeLetters letters(run, standings);
    for (const Grade& grade : grades_of(run)) {
      writer.write(files[grade.entry] + ".txt", letters.summary(grade) + letters.lost_games(grade));
      const std::string pgn = letters.lost_games_as_pgn(grade);
      if (pgn.empty()) writer.remove(files[grade.entry] + ".pgn");
      if (!pgn.empty()) writer.write(files[grade.entry] + ".pgn", pgn);
    }
    return;
  }
  const auto forfeits = forfeits_of(run, kForfeitsInFeedback);
  for (const Standing& player : standings.players) {
    writer.write(files[player.entry] + ".txt",
                 printable(letter(run, player, standings, forfeits[player.entry])));
  }
}

}  // namespace amazons::host
