#include "sau/serve.hpp"

#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "core/records/move_words.hpp"
#include "os/console.hpp"
#include "sau/lines.hpp"
#include "served_engine.hpp"

namespace amazons::adapters {

using namespace host;

void serve_sau(const PlayerSpec& engine) {
  InputLines input;
  ServedEngine served(engine);
  Game game;
  // The loser is sent the last move too, and must stay silent.
  const auto answer = [&] {
    if (!game.position().has_move()) return;
    game.play(served.choose(game));
    write_output(format_sau_move(game.moves().back()));
  };
  while (const auto next = input.next()) {
    const std::string line = ascii_only(*next);
    std::string_view rest = line;
    const std::string_view command = take_word(rest);
    if (command == "quit") return;
    if (command == "name?") write_output(fmt::format("name {}\n", excerpt(served.name(), 40)));
    if (command == "new") {
      served.new_game();
      game = Game();
      if (take_word(rest) == "black") answer();
    } else if (command == "move") {
      const auto move = parse_six_letters(take_word(rest), game.start());
      if (!move) throw InputError("'{}' is not a move like 'move DJDDGD'.", excerpt(line));
      game.play_checked(*move);
      answer();
    }
  }
}

}  // namespace amazons::adapters
