#include "botzone/botzone_player.hpp"
#include "command_line/command_line.hpp"
#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "legacy/legacy_player.hpp"
#include "legacy/play_one_move.hpp"
#include "os/interrupt.hpp"
#include "players/prepared_player.hpp"
#include "players/stdio/uci_loop.hpp"

namespace amazons::adapters {

namespace {

using namespace host;

PlayerSpec read_spec(const Arguments& arguments, Kind kind) {
  const Words& command = arguments.all("COMMAND");
  return {.name = name_of_command(command),
          .kind = kind,
          .command = command,
          .base = fs::current_path()};
}

int run_from(const Arguments& arguments) {
  InputLines input;
  defer_interrupts();
  const std::string& protocol = arguments.get("PROTOCOL");
  const auto kind = parse_kind(protocol);
  if (!kind || !is_foreign(*kind)) {
    throw InputError("PROTOCOL is '{}', but must be legacy, botzone or botzone-json.",
                     excerpt(protocol));
  }
  PlayerSpec spec = read_spec(arguments, *kind);
  spec.close_input = arguments.has("--close-input");
  if (const auto dir = arguments.find("--dir")) spec.dir = full_path(*dir);
  spec.in_place = arguments.has("--in-place");
  const PreparedPlayer prepared = prepare_player(spec);
  if (const auto note = note_on(prepared)) print_note(spec.name + ": " + *note);
  if (kind == Kind::legacy) {
    LegacyPlayer player(
        prepared, arguments.find("--scratch").value_or(ScratchFolder::unused_path().string()));
    uci_loop(player, input);
  } else {
    BotzonePlayer player(prepared);
    uci_loop(player, input);
  }
  return kExitDone;
}

int run_to(const Arguments& arguments) {
  if (const std::string& protocol = arguments.get("PROTOCOL");
      parse_kind(protocol) != Kind::legacy) {
    throw InputError("PROTOCOL is '{}', but must be legacy.", excerpt(protocol));
  }
  PlayerSpec spec = read_spec(arguments, Kind::uci);
  spec.dir = spec.base;  // So that a player named on its command line is found as it is from here.
  spec.limits.set("movetime", arguments.find("--movetime").value_or("1000"), "--movetime");
  play_one_move(spec);
  return kExitDone;
}

}  // namespace

}  // namespace amazons::adapters

int main(int count, char** words) {
  using namespace amazons::host;
  const std::string from_example = "amazons-adapter from legacy -- python3 oldbot.py";
  const CommandLine line{
      .program = "amazons-adapter",
      .summary = "Translates between the stdio protocol and other ways of talking to a bot.",
      .example = from_example,
      .commands = {{"from",
                    "Make a foreign bot a stdio engine",
                    {{"PROTOCOL",
                      "",
                      "legacy, botzone or botzone-json",
                      Count::one,
                      {"legacy", "botzone", "botzone-json"}},
                     {"COMMAND", "", "The bot, after --", Count::at_least_one},
                     {"--dir", "DIR", "The bot's folder"},
                     {"--in-place", "", "Run a file bot in its folder, not in a copy"},
                     {"--close-input", "", "For a Botzone bot that reads to the end of its input"},
                     {"--scratch", "DIR", ""}},
                    from_example,
                    amazons::adapters::run_from},
                   {"to",
                    "Make a stdio engine play one move as a foreign bot",
                    {{"PROTOCOL", "", "legacy: amazons.in and amazons.out", Count::one, {"legacy"}},
                     {"COMMAND", "", "The engine, after --", Count::at_least_one},
                     {"--movetime", "MS", "The time to think (1000)"}},
                    "amazons-adapter to legacy --movetime 500 -- amazons-host engine mcts",
                    amazons::adapters::run_to}},
  };
  return run_command_line(line, count, words);
}
