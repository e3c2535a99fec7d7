#include "base/errors.hpp"
#include "cli/commands.hpp"
#include "process/console.hpp"
#include "process/interrupt.hpp"
#include "process/open_browser.hpp"
#include "records/game_file.hpp"
#include "web/game_routes.hpp"

namespace amazons::host {

namespace {

constexpr int kDefaultPort = 8610;
constexpr int kLastPort = 65'535;

// Builds it now, so that a mistake is reported where it was typed.
void prepare(const Candidate& candidate) {
  if (candidate.is_person()) return;
  const std::string& name = candidate.description().name;
  try {
    if (const auto note = note_on(candidate.entrant())) print_note(name + ": " + *note);
  } catch (const InputError& error) {
    throw InputError("{} cannot play: {}", name, error.what());
  }
}

BySide<const Candidate*> enter_players(const Arguments& arguments, Roster& roster) {
  BySide<const Candidate*> players{&roster.person(), &roster.default_opponent()};
  for (const Side side : kSides) {
    if (const auto text = arguments.find("--" + to_string(side))) {
      players[side] = &roster.add(*text);
      prepare(*players[side]);
    }
  }
  for (const std::string& text : arguments.all("PLAYER")) {
    const Candidate& candidate = roster.add(text);
    try {
      prepare(candidate);
    } catch (const InputError& error) {
      print_warning(error.what());  // It is not needed yet, and can be mended meanwhile.
    }
  }
  return players;
}

int run_serve(const Arguments& arguments) {
  const auto port = arguments.integer("--port", 0, kLastPort).value_or(kDefaultPort);
  const Game game = read_board(arguments.find("--board").value_or("10x10"));
  Roster roster(Catalog::here(arguments.all("--plugins")));
  defer_interrupts();
  const auto players = enter_players(arguments, roster);

  HttpServer server(static_cast<int>(port));
  SharedTable table(roster, game, players);
  server.serve_files(page_files());
  add_game_routes(server, table);

  write_output(server.address() + "\n");
  const bool opened = !arguments.has("--no-open") && open_browser(server.address());
  print_note(opened ? "the board should open in your browser. Ctrl-C stops it."
                    : "open that address in a browser. Ctrl-C stops the board.");
  server.run();
}

}  // namespace

Command serve_command() {
  return {"serve",
          "Play, watch and set up games on a board in the browser",
          {{"PLAYER", "", "More players to offer, beside those that 'list' shows", Count::any},
           {"--white", "P", "Who starts as White: human (the default) or a player"},
           {"--black", "P", "Who starts as Black: human or a player; a bundled bot by default"},
           board_parameter(),
           {"--port", "N", fmt::format("{} by default; 0 picks a free one", kDefaultPort)},
           {"--no-open", "", "Only print the address"},
           plugins_parameter()},
          "amazons-host serve --white human --black \"legacy:python3 oldbot.py\"",
          run_serve};
}

}  // namespace amazons::host
