#include "bots/settings/bot_file.hpp"
#include "bots/settings/terms.hpp"
#include "commands/league/league_commands.hpp"
#include "commands/runs/contest.hpp"
#include "commands/runs/run_flags.hpp"
#include "commands/serving.hpp"
#include "league/final.hpp"
#include "league/folders.hpp"
#include "league/ladder_games.hpp"
#include "league/members.hpp"
#include "league/routes/tables_of_league.hpp"
#include "league/trials.hpp"
#include "os/interrupt.hpp"
#include "os/system.hpp"
#include "report/html/html_report.hpp"
#include "runner/slurm.hpp"
#include "server/keys.hpp"
#include "server/runs/run_routes.hpp"
#include "server/tables/routes.hpp"

namespace amazons::host {
namespace {

// It has a stand-in for the members' bots meanwhile, so that it gets the limits and the sandbox of
// a class.
Plan plan_of_contest(const Contest& contest, const TournamentFormat* format) {
  const Arguments& arguments = contest.arguments();
  const Catalog catalog = Catalog::here(arguments.all("--plugins"));
  const std::string defaults = contest.defaults().value_or("");
  if (arguments.has("--sprt"))
    throw InputError("--sprt compares two players, and is not for a league. Take it out.");
  RunRequest request{.plan = {.format = format, .is_of_league = true}};
  Plan& plan = request.plan;
  Arguments of_games = arguments;
  for (const char* const flag : {"--slurm", "--shard"}) of_games.set(flag, {});
  read_game_flags(of_games, request);
  if (format->gives_marks) contest.enter_marks(catalog, plan);
  contest.bind(plan);
  plan.entries.push_back({.bot = {.defaults = defaults}, .hand_in = HandIn()});
  read_limits(arguments, catalog, plan);
  plan.entries.pop_back();
  for (Entry& opponent : plan.entries) take_in(opponent, plan);
  plan.board = request.board.value_or(Game(board_of_defaults(defaults).value_or(standard_start())));
  plan.seed = request.seed.value_or(1);  // Only the marks go by it, as in `grade`.
  if (request.openings)
    plan.openings = read_openings(*request.openings, plan.board.position(), print_note);
  return plan;
}

LeagueTerms terms_of(const Contest& contest) {
  LeagueTerms terms{.defaults = contest.defaults().value_or("")};
  contest.read([&] {
    terms.final = plan_of_contest(contest, read_format(contest.arguments()));
    terms.rounds = contest.arguments().integer("--rounds", 1, kMostRounds);
    // A mistake must show now, and not at the deadline.
    terms.final.format->with_rounds({kMostEntries, terms.final.games}, terms.rounds);
    if (contest.file() == nullptr) return;
    terms.settings = contest.file()->league;
    if (!contest.file()->marks.empty()) terms.grading = plan_of_contest(contest, &grading_format());
  });
  if (terms.grading && !terms.settings.deadline)
    print_warning("marks are given at the deadline, and there is none. Set it under [league].");
  return terms;
}

Venue venue_of(const Arguments& arguments) {
  const Venue venue{read_workload(arguments).concurrency,
                    arguments.integer("--slurm", 1, kMostShards)};
  if (!venue.slurm_tasks) return venue;
  require_slurm();
  return {arguments.has("--concurrency") ? venue.concurrency : 1, venue.slurm_tasks};
}

// Whatever would keep it from playing is reported now.
void try_terms(const LeagueTerms& terms, const fs::path& folder) {
  Plan plan = terms.grading.value_or(terms.batch());
  Admission admission(plan, folder, 1, print_note);
  admission.set_board(plan.board);
  if (!plan.entries.empty()) admission.admit_all();
}

Routes routes_of(League& league, Database& at_the_door, RunList& runs) {
  const Access to_pages = league.terms().settings.is_public ? Access::anyone : Access::visitor;
  Routes routes;
  add_files(routes, page_files(), to_pages, "league.html");
  add_files(routes, report_page_files(), to_pages);
  add_standings_routes(routes, league);
  add_version_routes(routes, league, at_the_door);
  add_game_routes(routes, league);
  add_organiser_routes(routes, league);
  add_run_routes(routes, runs);
  return routes;
}

}  // namespace

int run_league(const Arguments& typed) {
  const fs::path named = typed.get("DIR");
  if (const auto copy = typed.find("--backup")) {
    back_up_league(named, *copy);
    print_note(fmt::format(
        "copied the league to {}. To go on from the copy, run league on that folder.", *copy));
    return kExitDone;
  }
  const auto found = find_file(named, kContestFile);
  // Or the next plain start would go back to that file without a word.
  if (found && typed.has("--contest") && full_path(typed.get("--contest")) != full_path(*found)) {
    throw InputError(
        "{} has the league's terms. Edit that file and leave --contest out, or delete it.",
        shown(*found));
  }
  const Contest contest(typed, tournament_command(), Field({}, nullptr, print_note),
                        found ? std::optional(full_path(*found)) : std::nullopt, true);
  const LeagueTerms given = terms_of(contest);
  const Venue venue = venue_of(contest.arguments());
  Serving serving(typed);
  const fs::path folder = prepare_league_folder(named);
  const FolderLock only_one(
      folder,
      [&] {
        throw InputError("the league in {} is running already. Stop that first.", shown(folder));
      },
      "-league");
  Database database(folder);
  defer_interrupts();
  const LeagueTerms terms =
      contest.file() != nullptr ? given : read_terms(database, folder).value_or(given);
  try_terms(terms, folder);
  write_terms(database, folder, terms);
  forget_final_if_gone(database, folder);
  if (const auto last = database.setting("address");
      !last.is_null() && last != serving.address() &&
      !database.value("SELECT id FROM members LIMIT 1").is_null()) {
    print_warning(fmt::format("the league was at {}. Links that begin so must now begin with {}",
                              last.get<std::string>(), serving.address()));
  }
  database.set("address", serving.address());
  if (const auto deadline = terms.settings.deadline; deadline && !terms.is_past_deadline()) {
    const std::int64_t minutes = (*deadline - unix_time()) / 60;
    print_note(fmt::format("the deadline is in {}, {} h and {} min.",
                           count_of(minutes / 60 / 24, "day"), minutes / 60 % 24, minutes % 60));
  }
  if (database.setting("secret").is_null()) database.set("secret", make_key());

  League league(folder, read_terms(database, folder).value());

  RunList runs({}, folder);
  TablesOfLeague tables(league);
  Routes routes = routes_of(league, database, runs);
  tables.add_routes(routes);
  const std::string key = make_organiser_key(database);
  const Trials trials(league, venue.slurm_tasks ? std::min(usable_cores(), 4) : venue.concurrency);
  const LadderGames games(league, venue);
  serving.run(
      std::move(routes),
      [&](const std::string& given_key) { return identify_in_league(database, given_key); }, key,
      database.setting("secret"), "", "the league");
}

}  // namespace amazons::host
