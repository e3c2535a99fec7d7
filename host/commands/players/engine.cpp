#include "commands/commands.hpp"
#include "commands/runs/run_flags.hpp"
#include "os/interrupt.hpp"
#include "players/find/catalog.hpp"
#include "players/plugin/sanitizer.hpp"
#include "players/prepared_player.hpp"
#include "players/stdio/uci_loop.hpp"
#include "runner/entries/entries.hpp"
#include "sources/build_player.hpp"

namespace amazons::host {

namespace {

PreparedPlayer prepare_only_entry(Plan& plan) {
  const Admission admission(plan, {}, 1, print_note);
  try {
    return admission.prepare(plan.entries.front());
  } catch (const InputError& error) {
    throw InputError("{} cannot start: {}", plan.entries.front().name, error.what());
  }
}

int run_engine(const Arguments& arguments) {
  InputLines input;
  const Catalog catalog = Catalog::here(arguments.all("--plugins"));
  const auto defaults = arguments.find("--defaults");
  Plan plan{.entries = {entry_for(catalog, arguments.get("PLAYER"),
                                  defaults ? full_path(*defaults) : fs::path())}};
  read_limits(arguments, catalog, plan);
  PreparedPlayer prepared = prepare_only_entry(plan);
  PlayerSpec& spec = prepared.spec;
  // Only a plugin in a process of its own can be ended when it hangs, with all that it has started.
  const bool may_need_ending = !spec.bundled && arguments.find("--timeout");
  if (spec.kind->is_library && !prepared.is_built_apart && !spec.sandbox &&
      !spec.limits.memory_mb && !may_need_ending && !sanitizer_of(prepared.program)) {
    spec.in_process = true;  // So that a debugger sees it.
  }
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
  return {
      "engine", "Serve any player on stdin and stdout with the stdio protocol",
      joined({{naming_players({"PLAYER", "", "A player as in match", Count::one}),
               {"--defaults", "FILE", "A contest's defaults.toml, for what its bot.toml lacks"}},
              limit_parameters()}),
      "amazons-host engine mcts", run_engine};
}

}  // namespace amazons::host
