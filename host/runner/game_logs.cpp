#include "runner/game_logs.hpp"

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/base/words.hpp"
#include "core/protocol/position_line.hpp"
#include "os/system.hpp"

namespace amazons::host {

namespace {

constexpr int kFirstGamesLogged = 10;
constexpr int kMostForfeitsLogged = 1000;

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

std::string command_that_repeats(const Words& lines, const Entry& entry, const Plan& plan) {
  Words words{own_executable().string(), "engine", entry.player};
  if (!entry.defaults.empty()) words.insert(words.end(), {"--defaults", entry.defaults.string()});
  for (const fs::path& folder : plan.plugin_folders) {
    if (is_folder(folder)) words.insert(words.end(), {"--plugins", folder.string()});
  }
  if (const auto memory = plan.limit_flags.find("memory"); memory != plan.limit_flags.end())
    words.insert(words.end(), {"--memory", memory->second});
  if (plan.sandbox) words.emplace_back("--sandbox");
  for (const fs::path& path : plan.sandbox_readable)
    words.insert(words.end(), {"--sandbox-read", path.string()});
  // Under cmd.exe an option's text could be a command, so it gets only the last two lines.
  const std::string input = kOnWindows
                                ? fmt::format("(echo {}& echo {})", lines.end()[-2], lines.back())
                                : "printf '%s\\n' " + join_words(lines);
  return fmt::format("cd {} && {} | {}", quote(entry.base.string()), input, join_words(words));
}

std::string account_of_forfeit(const GameRecord& game, const std::string& command) {
  const Outcome& outcome = game.outcome.value();
  return fmt::format("== forfeit: {}\n{}\n\n== position\n{}\n\n== to repeat it\n{}\n\n",
                     name_of(outcome.reason), outcome.detail, to_fen(game.game.position()),
                     command);
}

}  // namespace

fs::path GameLogs::keep(const GameRecord& game, Side side, std::size_t entry, Player& player) {
  const bool early = counts_[entry].games++ < kFirstGamesLogged;
  const bool forfeit = game.outcome->is_forfeit_by(side) &&
                       (counts_[entry].forfeits++ < kMostForfeitsLogged || plan_.logs_all);
  if (!early && !forfeit && !plan_.logs_all) return {};
  const PlayerLogs logs = player.logs();
  if (!forfeit && logs.errors.empty() && !plan_.logs_all) return {};
  const std::string account =
      forfeit ? account_of_forfeit(
                    game, command_that_repeats(lines_that_repeat(game.game, logs.transcript),
                                               plan_.entries[entry], plan_))
              : "";
  fs::path file = folder_ / "logs" / safe_file_name(game.names[side]) /
                  fmt::format("game-{}-{}.log", game.id, to_string(side));
  write_file(file,
             printable(fmt::format("{}== stderr\n{}\n== transcript: > to the player, < from it\n{}",
                                   account, logs.errors, logs.transcript)));
  return file;
}

}  // namespace amazons::host
