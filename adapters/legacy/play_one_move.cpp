#include "legacy/play_one_move.hpp"

#include <random>

#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "core/records/game_reader.hpp"
#include "core/referee/game_session.hpp"
#include "legacy/exchange.hpp"
#include "players/prepared_player.hpp"

namespace amazons::adapters {

using namespace host;

void play_one_move(const PlayerSpec& engine) {
  fs::remove(kOutputFile);  // After a failure, an old answer must not pass for a new one.
  const auto file = find_file(".", kInputFile);
  if (!file) {
    throw InputError("there is no amazons.in in {}. Run this in the folder that has it.",
                     fs::current_path().string());
  }
  const auto records = parse_games(read_file(*file, kMiB), std::string(kInputFile));
  if (records.size() > 1) throw InputError("amazons.in holds {} games. Keep one.", records.size());
  const Game& game = records.front().game;

  // Whoever runs this keeps the clock, so only an engine that hangs is given up on.
  PlayerLimits limits = engine.limits;
  limits.margin = std::chrono::minutes(1);
  GameSession session(game, {limits, limits});
  if (session.over()) throw InputError("the game in amazons.in is over: there is no move to make.");

  try {
    const auto player = start_player(prepare_player(engine));
    begin_game(*player, engine, std::random_device()());
    SearchMonitor unwatched;
    session.judge(player->ask(session.request(), unwatched));
  } catch (const Forfeit& forfeit) {
    throw InputError("the engine cannot start: {}", forfeit.what());
  }
  if (session.game().moves().size() == game.moves().size()) {
    const Outcome outcome = session.record().outcome.value_or(Outcome{});
    throw std::runtime_error(
        fmt::format("the engine made no move ({}). {}", name_of(outcome.reason), outcome.detail));
  }
  write_file(kOutputFile, format_answer(session.game().moves().back()));
}

}  // namespace amazons::adapters
