#include <algorithm>

#include "commands/commands.hpp"
#include "commands/runs/contest.hpp"
#include "commands/runs/run_and_report.hpp"
#include "commands/runs/run_flags.hpp"
#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "os/interrupt.hpp"
#include "runner/entries/field.hpp"

namespace amazons::host {

namespace {

void read_rounds(const Arguments& arguments, Plan& plan) {
  const RunSize size =
      plan.format->with_rounds(plan.size(), arguments.integer("--rounds", 1, kMostRounds));
  plan.games = size.games;
  plan.rounds = size.rounds;
}

int run_tournament(const Arguments& typed) {
  defer_interrupts();  // Unpacked files are to be removed.
  const Words& texts = typed.all("PLAYER");
  const Catalog names = Catalog::here(typed.all("--plugins"));
  const auto is_class = [&](const std::string& text) {
    if (texts.size() > 1) return holds_entries(names, text);
    return is_contest_folder(names, text) || (archive_stem(text) && is_file(text));
  };
  const Field field(texts, is_class, print_note);
  const Contest contest(typed, tournament_command(), field, field.contest_file());
  const Arguments& arguments = contest.arguments();

  RunRequest request;
  Plan& plan = request.plan;
  contest.read([&] {
    const Catalog catalog = Catalog::here(arguments.all("--plugins"));
    plan.format = read_format(arguments);
    contest.bind(plan);
    field.enter(plan, catalog, contest.defaults());
    if (plan.entries.size() < 2) {
      throw InputError("a tournament needs two players or more, and {} is the only one.",
                       plan.entries.front().name);
    }
    read_limits(arguments, catalog, plan);
    read_game_flags(arguments, request);
    read_rounds(arguments, plan);
    read_workload(arguments);
  });
  if (!plan.limits().limits_search() && !plan.has_hand_ins()) {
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
      "A folder's entries are its subfolders, sources, archives and plugins, and they play in the\n"
      "sandbox. Its defaults.toml fills in what their bot.toml lacks.\n"
      "A gauntlet is the first player against each other one.\n",
      joined(
          {{naming_players({"PLAYER", "", "Players as in match, or a folder or archive of entries",
                            Count::at_least_one}),
            {"--format", "F", one_of(tournament_names()) + " (round-robin)", Count::at_most_one,
             tournament_names()},
            {"--rounds", "N", "Of a Swiss; or how often to repeat a round robin or gauntlet"}},
           contest_parameters(),
           game_parameters("Games of each pairing (2)"),
           limit_parameters(),
           workload_parameters()}),
      "amazons-host tournament class/ --movetime 1000 --memory 512", run_tournament};
}

}  // namespace amazons::host
