#include "commands/commands.hpp"
#include "core/base/errors.hpp"
#include "os/interrupt.hpp"
#include "players/find/catalog.hpp"
#include "players/prepared_player.hpp"
#include "players/stdio/uci_loop.hpp"

namespace amazons::host {

namespace {

int run_engine(const Arguments& arguments) {
  InputLines input;
  PlayerSpec spec = Catalog::here(arguments.all("--plugins")).find(arguments.get("PLAYER"));
  if (spec.kind == Kind::plugin) spec.in_process = true;  // This process is its child.
  const PreparedPlayer prepared = prepare_player(spec);
  if (const auto note = note_on(prepared)) print_note(spec.name + ": " + *note);
  if (spec.in_process) {
    fs::current_path(prepared.program.folder);
  } else {
    defer_interrupts();
  }
  std::unique_ptr<Player> player;
  try {
    player = start_player(prepared);
  } catch (const Forfeit& forfeit) {
    write_output(format_info_error(forfeit));
    throw InputError("{}", forfeit.what());
  }
  uci_loop(*player, input, spec.limits);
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
