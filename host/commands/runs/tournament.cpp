#include <algorithm>

#include "commands/commands.hpp"
#include "commands/runs/run_and_report.hpp"
#include "commands/runs/run_flags.hpp"
#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "core/pairing/swiss.hpp"
#include "runner/entries/entries.hpp"

namespace amazons::host {

namespace {

Words format_names() { return {kFormatNames.begin() + 1, kFormatNames.end()}; }

Format parse_format(const std::string& text) {
  const Words names = format_names();
  const auto found = std::ranges::find(names, lower(text));
  if (found != names.end()) return static_cast<Format>(found - names.begin() + 1);
  throw InputError("--format is '{}', but must be round-robin, gauntlet, swiss or knockout.{}",
                   excerpt(text), did_you_mean(text, names));
}

void read_rounds(const Arguments& arguments, Plan& plan) {
  const std::optional<std::size_t> rounds = arguments.integer("--rounds", 1, kMostRounds);
  if (plan.format == Format::swiss) {
    plan.rounds = rounds.value_or(default_swiss_rounds(plan.entries.size()));
  } else if (rounds && plan.format == Format::knockout) {
    throw InputError("a knockout's rounds follow from its entries. Leave --rounds out.");
  } else {
    plan.games *= rounds.value_or(1);
  }
}

int run_tournament(const Arguments& arguments) {
  const Catalog catalog = Catalog::here(arguments.all("--plugins"));
  RunRequest request;
  Plan& plan = request.plan;
  plan.format = parse_format(arguments.find("--format").value_or("round-robin"));
  plan.entries = gather_entries(catalog, arguments.all("PLAYER"), print_note);
  if (plan.entries.size() < 2) {
    throw InputError("a tournament needs two players or more, and {} is the only one.",
                     plan.entries.front().name);
  }
  read_limits(arguments, catalog, plan);
  read_game_flags(arguments, request);
  read_rounds(arguments, plan);
  if (!plan.limits().limits_search()) {
    print_warning(
        "with no --movetime, --tc or --nodes, a player with no limit of its own may think "
        "until --timeout. Give one for a fair ranking.");
  }
  return run_and_report(arguments, std::move(request));
}

}  // namespace

Command tournament_command() {
  return {
      "tournament",
      "Rank many players, or a folder of entries\n\n"
      "A folder's entries are its plugins and its subfolders. Its defaults.toml fills in what\n"
      "their bot.toml lacks. A gauntlet is the first player against each other one.\n",
      joined({{naming_players({"PLAYER", "", "Players as in match, or a folder of entries",
                               Count::at_least_one}),
               {"--format", "F", "round-robin (the default), gauntlet, swiss or knockout",
                Count::at_most_one, format_names()},
               {"--rounds", "N", "Of a Swiss; or how often to repeat a round robin or gauntlet"}},
              game_parameters("Games of each pairing (2)"),
              limit_parameters(),
              workload_parameters()}),
      "amazons-host tournament class/ --movetime 1000 --memory 512 --sandbox", run_tournament};
}

}  // namespace amazons::host
