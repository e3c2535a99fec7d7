#include "commands/runs/publish.hpp"

#include "bots/sources/source_file.hpp"
#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "os/own_command.hpp"
#include "report/grades/grade_letters.hpp"
#include "report/grades/grade_tables.hpp"
#include "report/grades/gradebook.hpp"
#include "report/json_report.hpp"
#include "report/report_files.hpp"
#include "report/terminal/text_report.hpp"

namespace amazons::host {
namespace {

constexpr std::size_t kLargestGradebook = 16 * kMiB;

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

}  // namespace

void say(const std::string& line) { write_error(printable(line) + '\n'); }

std::string command_on(const Run& run, std::string_view command) {
  return fmt::format("{} {} {}", own_command(), command, quote(shown(run.folder())));
}

void print_results(const Arguments& arguments, const Run& run, const Standings& standings,
                   const ByteSink& print) {
  if (arguments.has("--json")) {
    write_json_report(run, standings, print);
    return;
  }
  if (is_terminal(Stream::output)) print("\n");
  if (!run.plan().format->gives_marks) {
    print(text_report(run, standings));
  } else if (arguments.has("--entry")) {
    print(GradeLetters(run, standings).summary(grades_of(run).front()));
  } else {
    print(grades_table(run, standings));
  }
}

std::string then_fill_gradebook(const Arguments& arguments, const Run& run) {
  std::string flags;
  for (const char* const flag : {"--gradebook", "--column"}) {
    if (const auto value = arguments.find(flag))
      flags += fmt::format(" {} {}", flag, quote(*value));
  }
  return flags.empty() ? "" : " && " + command_on(run, "report") + flags;
}

void require_publishable(const Arguments& arguments, const Plan& plan) {
  require_place_for_gradescope(arguments);
  if (arguments.has("--gradebook") || arguments.has("--column"))
    gradebook_of(arguments, Run({}, plan), ignore_note);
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
