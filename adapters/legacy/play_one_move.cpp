#include "legacy/play_one_move.hpp"

#include <random>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "legacy/exchange.hpp"
#include "records/game_file.hpp"
#include "referee/referee.hpp"

namespace amazons::adapters {

using namespace host;

void play_one_move(const PlayerSpec& engine) {
  fs::remove(kAnswerFile);  // After a failure, an old answer must not pass for a new one.
  const auto file = find_file(".", kQuestionFile);
  if (!file) {
    throw InputError("there is no amazons.in in {}. Run this in the folder that has it.",
                     fs::current_path().string());
  }
  const auto records = parse_games(read_file(*file, kMiB), std::string(kQuestionFile));
  if (records.size() > 1) throw InputError("amazons.in holds {} games. Keep one.", records.size());
  const Game& game = records.front().game;

  // Whoever runs this keeps the clock, so only an engine that hangs is given up on.
  Allowance allowance = engine.allowance;
  allowance.margin = std::chrono::minutes(1);
  Referee referee(game, {allowance, allowance});
  if (referee.over()) throw InputError("the game in amazons.in is over: there is no move to make.");

  try {
    const auto player = start_player(prepare_entrant(engine));
    begin_game(*player, engine, std::random_device()());
    Monitor unwatched;
    referee.judge(ask(*player, referee.question(), unwatched));
  } catch (const Forfeit& forfeit) {
    throw InputError("the engine cannot start: {}", forfeit.what());
  }
  if (referee.game().moves().size() == game.moves().size()) {
    const Outcome outcome = referee.record().outcome.value_or(Outcome{});
    throw std::runtime_error(
        fmt::format("the engine made no move ({}). {}", name_of(outcome.reason), outcome.detail));
  }
  write_file(kAnswerFile, format_answer(referee.game().moves().back()));
}

}  // namespace amazons::adapters
