#include "bots/sources/guess.hpp"
#include "commands/commands.hpp"
#include "commands/serving.hpp"
#include "core/base/errors.hpp"
#include "os/console.hpp"
#include "os/interrupt.hpp"
#include "report/html/html_report.hpp"
#include "runner/entries/field.hpp"
#include "runner/journal/converted_games.hpp"
#include "server/processes/catalog_menu.hpp"
#include "server/runs/run_routes.hpp"
#include "server/tables/routes.hpp"

namespace amazons::host {

namespace {

// Builds it now, so that a mistake is reported where it was typed.
void prepare(const CatalogMenu::Offered& player) {
  if (!player.bot) return;
  const std::string& name = player.item->description().name;
  try {
    with_notes_printed(player.bot->built());
  } catch (const InputError& error) {
    throw InputError("{} cannot play: {}", name, error.what());
  }
}

std::vector<fs::path> named_runs(const Arguments& arguments) {
  std::vector<fs::path> folders;
  for (const std::string& text : arguments.all("PLAYER")) {
    if (holds_run(text)) folders.push_back(full_path(text));
  }
  return folders;
}

// For a positional argument, which may have been meant as a run.
CatalogMenu::Offered add_player(CatalogMenu& menu, const std::string& text) {
  try {
    if (is_contest_folder(menu.catalog(), text) && !is_folder_of_one_bot(full_path(text))) {
      throw InputError("the folder {} has no bot.toml, and is not that of one program.", text);
    }
    return menu.add(text);
  } catch (const InputError& error) {
    if (!is_folder(text) && !text.starts_with("results/")) throw;
    throw InputError(
        "{}\nNor does it hold a run. To watch one, name the folder of its .jsonl journal.",
        error.what());
  }
}

BySide<Occupant> enter_players(const Arguments& arguments, CatalogMenu& menu) {
  BySide<const MenuItem*> players{&menu.person(), &menu.default_opponent()};
  for (const Side side : kSides) {
    if (const auto text = arguments.find("--" + to_string(side))) {
      const CatalogMenu::Offered& player = menu.add(*text);
      prepare(player);
      players[side] = player.item;
    }
  }
  for (const std::string& text : arguments.all("PLAYER")) {
    if (holds_run(text)) continue;
    const CatalogMenu::Offered player = add_player(menu, text);
    try {
      prepare(player);
    } catch (const InputError& error) {
      print_warning(error.what());  // It is not needed yet, and can be mended meanwhile.
    }
  }
  return {occupant_of(*players.white), occupant_of(*players.black)};
}

int run_serve(const Arguments& arguments) {
  const Game game = chosen_board(arguments);
  CatalogMenu menu(Catalog::here(arguments.all("--plugins")));
  defer_interrupts();
  const auto players = enter_players(arguments, menu);

  Serving serving(arguments);
  const fs::path folder = private_data_folder();
  const Keys keys(folder);
  const Library library(folder);
  Tables tables({menu, library, [&](const std::string& id) { return keys.is_link(id); }},
                {.record = {.tree = GameTree(game)}, .seated = players, .is_blank = true});
  tables.current();
  const std::vector<fs::path> named = named_runs(arguments);
  RunList runs(named, "results");

  Routes routes;
  add_files(routes, page_files(), Access::visitor, "index.html");
  add_files(routes, report_page_files(), Access::visitor);
  add_board_routes(routes, tables, [&](const std::string& name, const GameVisitor& visit) {
    const fs::path of_run = runs.open(name)->folder();
    const Run run = read_run(of_run, read_plan(of_run));
    convert_games(run, [](const Result&, GameRecord record) { return record; }, visit);
  });
  add_link_routes(routes, tables, keys, serving.address());
  add_run_routes(routes, runs);
  serving.run(
      std::move(routes), [&](const std::string& key) { return keys.identify(key); },
      keys.of_owner(), keys.of_owner(), named.empty() ? "" : page_of(runs.list().at(0)),
      "the board");
}

}  // namespace

Command serve_command() {
  return {
      "serve", "Play, watch and set up games on a board in the browser, or follow a tournament",
      with_server_parameters(
          {{"PLAYER", "",
            "More players to offer, beside those that 'list' shows; or a run's folder, to watch it",
            Count::any},
           naming_players({"--white", "P", "Who starts as White: human (the default) or a player"}),
           naming_players({"--black", "P",
                           "Who starts as Black: human or a player; Otrera's level 2 by default"}),
           board_parameter(),

           plugins_parameter()}),
      "amazons-host serve --white human --black \"legacy:python3 oldbot.py\"", run_serve};
}

}  // namespace amazons::host
