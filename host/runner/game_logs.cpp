#include "runner/game_logs.hpp"

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "runner/forfeit_account.hpp"

namespace amazons::host {

namespace {

constexpr int kFirstGamesLogged = 10;
constexpr int kMostForfeitsLogged = 1000;

}  // namespace

fs::path log_of(const fs::path& run_folder, const GameRecord& game, Side side) {
  return run_folder / "logs" / safe_file_name(game.names[side]) /
         fmt::format("game-{}-{}.log", game.id, to_string(side));
}

fs::path GameLogs::keep(const GameRecord& game, Side side, std::size_t entry, Player& player) {
  const bool early = counts_[entry].games++ < kFirstGamesLogged;
  const bool forfeit = game.outcome->is_forfeit_by(side) &&
                       (counts_[entry].forfeits++ < kMostForfeitsLogged || plan_.logs_all);
  if (!early && !forfeit && !plan_.logs_all) return {};
  const PlayerLogs logs = player.logs();
  if (!forfeit && logs.errors.empty() && !plan_.logs_all) return {};
  const std::string account =
      forfeit ? account_of_forfeit(game, logs.transcript, plan_.entries[entry], plan_, folder_)
              : "";
  fs::path file = log_of(folder_, game, side);
  write_file(file,
             printable(fmt::format("{}== stderr\n{}\n== transcript: > to the player, < from it\n{}",
                                   account, logs.errors, logs.transcript)));
  return file;
}

}  // namespace amazons::host
