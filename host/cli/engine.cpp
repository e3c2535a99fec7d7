#include "base/errors.hpp"
#include "cli/commands.hpp"
#include "players/catalog.hpp"
#include "players/entrant.hpp"
#include "players/serve_loop.hpp"
#include "process/interrupt.hpp"

namespace amazons::host {

namespace {

int run_engine(const Arguments& arguments) {
  InputLines input;
  PlayerSpec spec = Catalog::here(arguments.all("--plugins")).find(arguments.get("PLAYER"));
  if (spec.kind == Kind::plugin) spec.in_process = true;  // This process is its child.
  const Entrant entrant = prepare_entrant(spec);
  if (const auto note = note_on(entrant)) print_note(spec.name + ": " + *note);
  if (spec.in_process) {
    fs::current_path(entrant.program.folder);
  } else {
    defer_interrupts();
  }
  std::unique_ptr<Player> player;
  try {
    player = start_player(entrant);
  } catch (const Forfeit& forfeit) {
    write_output(format_info_error(forfeit));
    throw InputError("{}", forfeit.what());
  }
  serve_player(*player, input, spec.allowance);
  return kExitDone;
}

}  // namespace

Command engine_command() {
  return {"engine",
          "Serve any player on stdin and stdout with the stdio protocol",
          {naming_players({"PLAYER", "", "A player as in match", Count::one}), plugins_parameter()},
          "amazons-host engine mcts",
          run_engine};
}

}  // namespace amazons::host
