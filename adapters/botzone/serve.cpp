#include "botzone/serve.hpp"

#include <nlohmann/json.hpp>

#include "botzone/interaction.hpp"
#include "core/base/text.hpp"
#include "core/records/formats/botzone_json.hpp"
#include "core/records/game_reader.hpp"
#include "os/console.hpp"
#include "served_engine.hpp"

namespace amazons::adapters {

using namespace host;

namespace {

class BotzoneInput {
 public:
  // False at the end of input.
  bool read_turn() {
    while (const auto next = input_.next()) {
      began_ = has_played_ ? Clock::now() : began_;
      const std::string line(trim(ascii_only(*next)));
      if (line.starts_with('{') ? read_json(line) : read_simple(line)) return true;
      // After a turn's requests come the bot's data, of which this one saves none.
      if (!has_played_ && !line.empty()) {
        throw InputError(
            "'{}' is not Botzone's input, which begins with a turn's number or with JSON.",
            excerpt(line));
      }
    }
    return false;
  }

  void answer(ServedEngine& engine) {
    BotzoneMove numbers = kNoBotzoneMove;
    if (game_.position().has_move()) {
      game_.play(engine.choose_for(kBotzone, game_, game_.moves().size() < 2, began_));
      numbers = to_botzone(game_.moves().back());
    }
    has_played_ = true;
    write_output(fmt::format(
        "{}\n{}\n",
        is_json_ ? R"({"response":)" + to_botzone_json(numbers) + '}' : text_of_numbers(numbers),
        kKeepRunning));
  }

 private:
  bool read_json(const std::string& line) {
    is_json_ = true;
    if (read_request(botzone_move_from_json(line))) return true;
    game_ = parse_games(line, "the input").front().game();
    return true;
  }

  bool read_simple(const std::string& line) {
    if (read_request(parse_botzone_move(line))) return true;
    if (!parse_integer(line)) return false;
    is_json_ = false;
    const std::int64_t turn = integer_between("the turn's number", line, 1, 64);
    game_ = Game(botzone_start());
    for (std::int64_t i = 1; i < 2 * turn; ++i) {
      std::optional<std::string_view> next;
      while ((next = input_.next()) && trim(*next).empty()) {
      }
      if (!play(parse_botzone_move(ascii_only(next.value_or("")))))
        throw InputError("turn {} needs {} lines of six numbers, and has {}.", turn, 2 * turn - 1,
                         i - 1);
    }
    return true;
  }

  bool read_request(const std::optional<BotzoneMove>& numbers) {
    return has_played_ && play(numbers);
  }

  bool play(const std::optional<BotzoneMove>& numbers) {
    if (!numbers || numbers == kNoBotzoneMove) return numbers.has_value();
    const auto move = from_botzone(*numbers);
    if (!move) throw InputError("'{}' is off the board.", text_of_numbers(*numbers));
    game_.play_checked(*move);
    return true;
  }

  InputLines input_;
  Game game_{botzone_start()};
  Instant began_ = Clock::now();  // The first turn includes the engine's start.
  bool is_json_ = false;
  bool has_played_ = false;
};

}  // namespace

void serve_botzone(const PlayerSpec& engine) {
  BotzoneInput input;
  ServedEngine served(engine);
  while (input.read_turn()) input.answer(served);
}

}  // namespace amazons::adapters
