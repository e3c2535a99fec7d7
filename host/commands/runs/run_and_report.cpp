#include "commands/runs/run_and_report.hpp"

#include "commands/runs/publish.hpp"
#include "commands/runs/run_flags.hpp"
#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "os/console.hpp"
#include "os/interrupt.hpp"
#include "os/own_command.hpp"
#include "os/system.hpp"
#include "report/descriptions.hpp"
#include "report/grades/grade_tables.hpp"
#include "report/report_writer.hpp"
#include "report/terminal/progress.hpp"
#include "runner/journal/journal_files.hpp"
#include "runner/now_playing.hpp"
#include "runner/slurm.hpp"

namespace amazons::host {

namespace {

constexpr int kExitH0 = 3;
constexpr int kExitUndecided = 4;

void announce(const Run& run, const Workload& workload) {
  const Plan& plan = run.plan();
  say(fmt::format("{}. The results go to {}", describe_plan(plan), shown(run.folder())));
  if (plan.sprt) say(describe_sprt_model(*plan.sprt));
  if (plan.format->is_contest || plan.sprt || plan.tuning) {
    say("To watch it in a browser: " + command_on(run, "serve"));
  }
  if (plan.limits().clock != ClockKind::cpu &&
      workload.concurrency > static_cast<std::size_t>(usable_cores())) {
    print_warning(
        fmt::format("{} games at a time on {} leave each player less than its time. "
                    "Lower --concurrency.",
                    workload.concurrency, count_of(usable_cores(), "core")));
  }
}

int submit(const Arguments& arguments, const fs::path& folder, const Plan& plan) {
  const std::size_t cores =
      arguments.has("--concurrency") ? read_workload(arguments).concurrency : 1;
  const std::string job = submit_to_slurm(folder, plan, cores);
  write_output(printable(
      arguments.has("--json")
          ? fmt::format("{{\"slurm_job\":{}}}\n", parse_integer(job).value_or(0))
          : fmt::format("Submitted Slurm job {} with {}.\n", job, count_of(plan.shards, "task"))));
  say(fmt::format("For the results so far: {} report {}", own_command(), quote(shown(folder))));
  say(fmt::format("To watch it in a browser: {} serve {}", own_command(), quote(shown(folder))));
  return kExitDone;
}

int play(const Arguments& arguments, OpenRun& open, const Workload& workload) {
  Run& run = open.run;
  const std::string resume = command_on(run, "resume") +
                             (workload.shard ? " --shard " + arguments.get("--shard") : "") +
                             then_fill_gradebook(arguments, run);
  announce(run, workload);
  try {
    ProgressDisplay progress(run, workload.shard, arguments.has("--watch"));
    SnapshotWriter snapshot(run, workload.shard, progress);
    if (!open.players.empty()) play_run(run, open.journal, open.players, workload, snapshot);
  } catch (const Interrupted&) {
    open.journal.finish();
    say(fmt::format("Interrupted, with {} kept. To go on: {}",
                    count_of(run.results().count(), "game"), resume));
    print_results(arguments, run, standings_of(run));
    throw;
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(
        fmt::format("{}.\nThe finished games are kept. To go on: {}", error.what(), resume));
  }

  const Plan& plan = run.plan();
  const SprtState& sprt = run.sprt();
  if (workload.shard && plan.sprt && !sprt.has_ended() && sprt.games + 2 <= plan.games) {
    const std::string other = fmt::format("{}/{}", plan.shard_of(sprt.games), plan.shards);
    say(fmt::format(
        "The verdict waits for shard {0}, which is not running. To play it: {1} --shard {0}", other,
        command_on(run, "resume")));
  }
  const bool has_report = plan.format != &match_format();
  if (!has_report || workload.shard) {
    print_results(arguments, run, standings_of(run));
    if (workload.shard) say("For all shards together: " + command_on(run, "report"));
  } else if (const int status = publish(arguments, run); status != kExitDone) {
    return status;
  }
  if (!plan.sprt || sprt.verdict == Verdict::h1) return kExitDone;
  return sprt.verdict ? kExitH0 : kExitUndecided;
}

int open_and_play(const Arguments& arguments,
                  const std::function<OpenRun(const Workload&)>& open_run) {
  const Workload workload = read_workload(arguments);
  if (arguments.has("--slurm")) require_slurm();
  defer_interrupts();
  allow_many_open_files();
  std::optional<OpenRun> open = open_run(workload);
  if (!arguments.has("--slurm")) return play(arguments, *open, workload);
  const Run run = std::move(open->run);
  open.reset();  // The tasks need the journal's locks.
  return submit(arguments, run.folder(), run.plan());
}

}  // namespace

int run_and_report(const Arguments& arguments, RunRequest request) {
  require_publishable(arguments, request.plan);
  request.command = arguments.typed();
  return open_and_play(arguments, [&](const Workload& workload) {
    if (const Plan& plan = request.plan; plan.format->is_contest) {
      const std::size_t count = plan.entries.size() - plan.opponents;
      say(fmt::format("Building and trying {} {}.", count, count == 1 ? "entry" : "entries"));
    }
    return begin_run(std::move(request), workload, print_note);
  });
}

int resume_and_report(const Arguments& arguments, const fs::path& folder,
                      const EntryChanges& changes) {
  // Marks that no list vouches for can be told from edited ones only before they change.
  if (!changes.empty() && is_file(folder / "grades.csv") && !is_file(folder / kWrittenFile))
    ReportWriter(folder, ignore_note)
        .write("grades.csv", grades_csv(read_run(folder, read_plan(folder))));
  return open_and_play(arguments, [&](const Workload& workload) {
    return reopen_run(folder, changes, workload, print_note);
  });
}

}  // namespace amazons::host
