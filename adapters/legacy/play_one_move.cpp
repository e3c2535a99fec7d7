#include "legacy/play_one_move.hpp"

#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "core/records/game_reader.hpp"
#include "legacy/exchange.hpp"
#include "served_engine.hpp"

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
  const Game& game = records.front().game();
  if (!game.position().has_move())
    throw InputError("the game in amazons.in is over: there is no move to make.");
  write_file(kOutputFile, format_answer(ServedEngine(engine).choose(game)));
}

}  // namespace amazons::adapters
