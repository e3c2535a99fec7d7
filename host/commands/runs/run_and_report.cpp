#include "commands/runs/run_and_report.hpp"

#include "bots/sources/languages.hpp"
#include "commands/runs/run_flags.hpp"
#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "os/console.hpp"
#include "os/interrupt.hpp"
#include "os/own_command.hpp"
#include "os/system.hpp"
#include "report/grades/grade_letters.hpp"
#include "report/grades/grade_tables.hpp"
#include "report/grades/gradebook.hpp"
#include "report/json_report.hpp"
#include "report/report_files.hpp"
#include "report/report_writer.hpp"
#include "report/terminal/progress.hpp"
#include "report/terminal/text_report.hpp"
#include "runner/now_playing.hpp"
#include "runner/slurm.hpp"

namespace amazons::host {

namespace {

constexpr int kExitH0 = 3;
constexpr int kExitUndecided = 4;
constexpr std::size_t kLargestGradebook = 16 * kMiB;
constexpr std::size_t kWidestCrossTable = 64;

void say(const std::string& line) { write_error(printable(line) + '\n'); }

std::string command_on(const Run& run, std::string_view command) {
  return fmt::format("{} {} {}", own_command(), command, quote(shown(run.folder())));
}

void print_results(const Arguments& arguments, const Run& run, const Standings& standings,
                   const ByteSink& print = write_output) {
  if (arguments.has("--json")) {
    write_json_report(run, standings, print);
    return;
  }
  if (is_terminal(Stream::output)) print("\n");
  if (!run.plan().format->gives_marks) {
    print(text_report(run, standings, kWidestCrossTable));
  } else if (arguments.has("--entry")) {
    print(GradeLetters(run, standings).summary(grades_of(run).front()));
  } else {
    print(grades_table(run, standings));
  }
}

void require_place_for_gradescope(const Arguments& arguments) {
  const auto file = arguments.find("--gradescope");
  if (!file || (!is_file(*file) && !is_folder(*file))) return;
  const std::string start(trim(read_start_of_file(*file, kMiB)));  // It refuses a folder.
  if (!start.empty() && !(start.starts_with('{') && has_any_of(start, R"("score" "tests")")))
    throw InputError("--gradescope would write over {}, which holds no results. Name another file.",
                     *file);
}

std::optional<std::string> gradebook_of(const Arguments& arguments, const Run& run,
                                        const NoteListener& on_note) {
  const auto file = arguments.find("--gradebook");
  if (!file && arguments.has("--column"))
    throw InputError("--column names a column of a gradebook. Give --gradebook FILE too.");
  if (!file) return std::nullopt;
  if (!run.plan().format->gives_marks)
    throw InputError("--gradebook needs marks, and only a run of grade has them. Leave it out.");
  if (arguments.has("--slurm") || arguments.has("--shard"))
    throw InputError("--gradebook needs all the games. Give it to report, once they are played.");
  // It is read again after the games, which a pipe cannot be.
  if (!is_file(*file))
    throw InputError("--gradebook {} is not a file. Check the path.", excerpt(*file, 200));
  std::string bytes = read_file(*file, kLargestGradebook);
  try {
    return filled_gradebook(std::move(bytes), arguments.find("--column"), run.plan(),
                            grades_of(run), on_note);
  } catch (const InputError& error) {
    throw InputError("--gradebook {}: {}", excerpt(*file, 200), error.what());
  }
}

// `resume` knows of no gradebook, so this follows it.
std::string then_fill_gradebook(const Arguments& arguments, const Run& run) {
  std::string flags;
  for (const char* const flag : {"--gradebook", "--column"}) {
    if (const auto value = arguments.find(flag))
      flags += fmt::format(" {} {}", flag, quote(*value));
  }
  return flags.empty() ? "" : " && " + command_on(run, "report") + flags;
}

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
  require_place_for_gradescope(arguments);
  // A gradebook that does not fit is refused before anything is built or played.
  if (arguments.has("--gradebook") || arguments.has("--column"))
    gradebook_of(arguments, Run({}, request.plan), [](const std::string&) {});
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
    ReportWriter(folder, [](const std::string&) {
    }).write("grades.csv", grades_csv(read_run(folder, read_plan(folder))));
  return open_and_play(arguments, [&](const Workload& workload) {
    return reopen_run(folder, changes, workload, print_note);
  });
}

int publish(const Arguments& arguments, const Run& run, const ByteSink& print) {
  const Standings standings = standings_of(run);
  Words failed;
  for (const Entry& entry : run.plan().entries) {
    if (entry.is_failed_by_machine()) failed.push_back(excerpt(entry.name));
  }
  // The files come first, since whoever reads the output may have gone.
  const Words files = write_report_files(run, standings, arguments.has("--anonymous"),
                                         gradebook_of(arguments, run, print_note), print_note);
  require_place_for_gradescope(arguments);
  if (const auto file = arguments.find("--gradescope"); file && failed.empty())
    write_file(is_file(*file) ? fs::canonical(*file) : fs::absolute(*file),
               gradescope_json(run, standings));
  print_results(arguments, run, standings, print);
  say(fmt::format("Wrote {} in {}", join(files, ", "), shown(run.folder())));
  if (failed.empty()) return kExitDone;
  say(
      fmt::format("error: this machine could not play these, so they have no {}: {}. Mend that, "
                  "and run: {} {}{}",
                  run.plan().format->gives_marks ? "grade" : "fair rank", join(failed, ", "),
                  command_on(run, "resume"), run.plan().classes.empty() ? "" : "--refresh",
                  then_fill_gradebook(arguments, run)));
  return kExitFailed;
}

}  // namespace amazons::host
