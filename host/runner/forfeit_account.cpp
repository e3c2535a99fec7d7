#include "runner/forfeit_account.hpp"

#include <fmt/format.h>

#include "bots/store/store.hpp"
#include "core/base/platform.hpp"
#include "core/base/text.hpp"
#include "core/protocol/position_line.hpp"
#include "os/system.hpp"
#include "runner/plan_flags.hpp"

namespace amazons::host {

namespace {

// The options and the request are those that it was sent, and the position is the game's last.
Words lines_that_repeat(const Game& game, std::string_view transcript) {
  Words lines;
  std::string go = "go";
  while (!transcript.empty()) {
    std::string_view line = take_line(transcript);
    if (!take_prefix(line, "> ")) continue;
    if (line.starts_with("setoption ")) lines.emplace_back(line);
    if (line.starts_with("go ")) go = line;
  }
  lines.insert(lines.end(), {"ucinewgame", PositionWriter().line_for(game), go});
  return lines;
}

std::string command_that_repeats(const Words& lines, const Entry& entry, const Plan& plan,
                                 const fs::path& run_folder) {
  Words words{own_executable().string(), "engine", entry.player};
  if (!entry.bot.defaults.empty())
    words.insert(words.end(), {"--defaults", kept_defaults(entry.bot, run_folder).string()});
  std::ranges::copy(player_flags_of(plan), std::back_inserter(words));
  // Under cmd.exe an option's text could be a command, so it gets only the last two lines.
  const std::string input = kOnWindows
                                ? fmt::format("(echo {}& echo {})", lines.end()[-2], lines.back())
                                : "printf '%s\\n' " + join_words(lines);
  return fmt::format("cd {} && {} | {}", quote((run_folder / entry.base).string()), input,
                     join_words(words));
}

}  // namespace

std::string account_of_forfeit(const GameRecord& game, std::string_view transcript,
                               const Entry& loser, const Plan& plan, const fs::path& run_folder) {
  const Outcome& outcome = game.outcome.value();
  std::string account =
      fmt::format("== forfeit: {}\n{}\n\n== position\n{}\n\n", name_of(outcome.reason),
                  outcome.detail.text(), to_fen(game.game().position()));
  if (plan.is_of_league) return account;  // Its reader has no shell on this machine.
  return fmt::format(
      "{}== to repeat it\n{}\n{}\n", account,
      command_that_repeats(lines_that_repeat(game.game(), transcript), loser, plan, run_folder),
      outcome.reason == Reason::time ? "This waits for the answer, however late it comes.\n"
                                     : "A bot that draws random numbers, or remembers its earlier "
                                       "moves, may answer otherwise.\n");
}

}  // namespace amazons::host
