#include "bots/settings/bot_file.hpp"
#include "commands/commands.hpp"
#include "commands/runs/contest.hpp"
#include "commands/runs/run_and_report.hpp"
#include "core/base/text.hpp"
#include "os/interrupt.hpp"
#include "runner/entries/field.hpp"

namespace amazons::host {

namespace {

// A student's own run must have the teacher's openings, even if the contest file gives no seed.
constexpr std::uint64_t kSeedOfGrading = 1;

std::string read_target(const Arguments& typed) {
  if (typed.has("CLASS") == typed.has("--entry")) {
    throw InputError(
        "grade needs either a CLASS or --entry PATH. For example:\n  amazons-host grade "
        "submissions.zip --contest contest.toml");
  }
  if (typed.has("--gradescope") &&
      (!typed.has("--entry") || typed.has("--slurm") || typed.has("--shard"))) {
    throw InputError(
        "--gradescope is for one hand-in, graded here and now. Give --entry, and no --slurm or "
        "--shard.");
  }

  const std::string& target = typed.get(typed.has("CLASS") ? "CLASS" : "--entry");
  if (!path_exists(target))
    throw InputError("there is no file or folder {}. Check the path.", excerpt(target, 200));
  if (typed.has("CLASS") &&
      (is_folder(target) ? find_file(target, kBotFile).has_value() : !archive_stem(target))) {
    throw InputError("{0} is one bot, not a class. Write --entry {0}", quote(excerpt(target, 200)));
  }
  return target;
}

int run_grade(const Arguments& typed) {
  defer_interrupts();  // Unpacked files are to be removed.
  const bool is_class = typed.has("CLASS");
  const Field field({read_target(typed)}, [&](const std::string&) { return is_class; }, print_note);
  const Contest contest(typed, grade_command(), field, field.contest_file());
  if (contest.file() == nullptr)
    throw InputError("grade needs a contest file, for its marks. Give --contest FILE.");
  const Arguments& arguments = contest.arguments();

  RunRequest request{.plan = {.format = &grading_format()}};
  Plan& plan = request.plan;
  contest.read([&] {
    const Catalog catalog = Catalog::here(arguments.all("--plugins"));
    read_game_flags(arguments, request);
    read_workload(arguments);
    contest.enter_marks(catalog, plan);
    contest.bind(plan);
    field.enter(plan, catalog, contest.defaults(), true);
    read_limits(arguments, catalog, plan);
  });
  request.seed = request.seed.value_or(kSeedOfGrading);
  // It must not depend on who is in the class.
  if (!request.board)
    request.board =
        Game(board_of_defaults(plan.entries.back().bot.defaults).value_or(standard_start()));
  return run_and_report(arguments, std::move(request));
}

}  // namespace

Command grade_command() {
  Parameters games = without(game_parameters("Games against each opponent (10)"), {"--sprt"});
  std::ranges::find(games, "--seed", &Parameter::name)->help =
      "Chooses the openings and the players' seeds (1)";
  return {"grade",
          "Give a class its marks, by games against set opponents\n\n"
          "It writes grades.csv, feedback for each student and a report. A flag replaces the\n"
          "contest file's key of the same name.\n",
          joined({{{"CLASS", "",
                    "A folder or an archive of hand-ins, such as Canvas's or Moodle's download"},
                   {"--entry", "PATH", "Grade just this hand-in, in place of a class"},
                   {"--gradescope", "FILE", "With --entry: write Gradescope's results.json there"}},
                  gradebook_parameters(),
                  contest_parameters(),
                  games,
                  limit_parameters(),
                  workload_parameters()}),
          "amazons-host grade submissions.zip --contest contest.toml", run_grade};
}

}  // namespace amazons::host
