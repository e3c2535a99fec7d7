#include "export/export.hpp"
#include "bots/settings/bot_file.hpp"
#include "commands/commands.hpp"
#include "core/base/json.hpp"
#include "core/base/text.hpp"
#include "os/console.hpp"
#include "os/interrupt.hpp"

namespace amazons::host {

namespace {

int run_export(const Arguments& arguments) {
  const Arena& arena = parse_arena(arguments.get("--to"), "--to");
  const BotSource bot = chosen_engine(arguments, "PLAYER");
  defer_interrupts();
  std::string source;
  try {
    source = export_player(bot, arena, arguments.has("--json"), print_note);
  } catch (const InputError& error) {
    throw InputError("{} cannot be exported: {}", name_of(bot, bot.origin), error.what());
  }
  if (!arena.advice.empty()) print_note(std::string(arena.advice));
  write_output(arguments.has("--json") ? fmt::format("{{\"source\": {}}}\n", json_string(source))
                                       : source);
  return kExitDone;
}

}  // namespace

Command export_command() {
  return {"export",
          "Print a bot as one source file, to hand in at Botzone or CodinGame",
          {{"PLAYER", "", "A C or C++ plugin's folder, a Python bot's, or mcts; its keys go along",
            Count::one},
           {"--to", "ARENA", "botzone or codingame", Count::one, {"botzone", "codingame"}},
           plugins_parameter(),
           {"--json", "", "Print the source in JSON"}},
          "amazons-host export ./mybot --to botzone > entry.cpp",
          run_export};
}

}  // namespace amazons::host
