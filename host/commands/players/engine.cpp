#include "commands/commands.hpp"
#include "os/interrupt.hpp"
#include "players/find/catalog.hpp"
#include "players/prepared_player.hpp"
#include "players/stdio/uci_loop.hpp"
#include "sources/build_player.hpp"

namespace amazons::host {

namespace {

int run_engine(const Arguments& arguments) {
  InputLines input;
  PlayerSpec spec = Catalog::here(arguments.all("--plugins")).find(arguments.get("PLAYER"));
  if (spec.kind->is_library && !is_built_from_sources(spec))
    spec.in_process = true;  // So that a debugger sees it.
  const PreparedPlayer prepared = build_player(spec);
  print_notes(prepared);
  if (spec.in_process) {
    fs::current_path(prepared.program.folder);
  } else {
    defer_interrupts();
  }
  uci_loop([&] { return start_player(prepared); }, input, spec.limits);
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
