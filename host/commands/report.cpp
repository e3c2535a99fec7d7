#include "commands/commands.hpp"
#include "commands/league/league_commands.hpp"
#include "commands/runs/publish.hpp"
#include "commands/runs/run_flags.hpp"
#include "runner/journal/journal_files.hpp"

namespace amazons::host {

namespace {

int run_report(const Arguments& arguments) {
  if (const auto status = report_on_league(arguments)) return *status;
  const fs::path folder = full_path(arguments.get("DIR"));
  const Plan plan = read_plan(folder);
  require_same_bots(folder, plan);
  return publish(arguments, read_run(folder, plan, print_note));
}

}  // namespace

Command report_command() {
  return {"report", "Print a run's results so far, and write them as HTML, CSV and PGN",
          joined({{{"DIR", "", "The folder of a run, or of a league", Count::one},
                   {"--anonymous", "",
                    "Leave names, IDs, paths and messages out of report.html, from now on"}},
                  gradebook_parameters(),
                  {{"--json", "", "Print the results as JSON"}}}),
          "amazons-host report results/class", run_report};
}

}  // namespace amazons::host
