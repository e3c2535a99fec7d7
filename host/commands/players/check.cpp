#include "players/check/check.hpp"

#include <fmt/format.h>

#include <mutex>

#include "bots/build/needs.hpp"
#include "bots/settings/bot_file.hpp"
#include "bots/sources/guess.hpp"
#include "commands/commands.hpp"
#include "commands/runs/contest.hpp"
#include "commands/runs/run_flags.hpp"
#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "os/console.hpp"
#include "os/interrupt.hpp"
#include "runner/entries/field.hpp"
#include "runner/parallel.hpp"

namespace amazons::host {

namespace {

std::string format_finding(const Finding& finding) {
  // In the order of Severity.
  constexpr std::array kLabels{"ok  ", "note", "FAIL"};
  constexpr std::array kColours{32, 33, 31};
  const auto severity = static_cast<std::size_t>(finding.severity);
  const std::string label =
      wants_colour(Stream::output)
          ? fmt::format("\x1b[{}m{}\x1b[0m", kColours[severity], kLabels[severity])
          : kLabels[severity];
  return fmt::format("  {}  {}\n", label, trim(indented(printable(finding.text), 8)));
}

std::string describe(const BuiltBot& built, const BotSource& source) {
  const PlayerSpec& spec = built.spec;
  std::string text = fmt::format("  kind:    {}\n", spec.kind->name);
  if (!spec.build.empty()) text += fmt::format("  build:   {}\n", join_words(spec.build));
  const fs::path folder =
      spec.in_place
          ? built.program.folder
          : moved(built.program.folder, full_path(built.files / source.folder), source.origin);
  return printable(text + fmt::format("  command: {}\n  folder:  {}{}\n",
                                      join_words(built.program.words), folder.string(),
                                      spec.in_place ? "" : " (a private copy of it)"));
}

// A fault may come from what this machine lacks, which then says more.
std::optional<Identity> check_with_needs(const BuiltBot& built, const std::optional<Game>& board,
                                         const std::function<void(const Finding&)>& on_finding) {
  if (!built.warnings.empty())
    on_finding({Severity::note, "its build has warnings:\n" + built.warnings});
  Failure failure;
  auto identity = check_player(built, board, [&](const Finding& finding) {
    if (finding.severity == Severity::fault) failure.errors = finding.text;
    on_finding(finding);
  });
  try {
    if (!identity) rule_out_needs(built, failure);
  } catch (const InputError& error) {
    on_finding({Severity::fault, error.failure().cause});
  }
  return identity;
}

int check_one(const Admission& admission, Entry& entry, const std::optional<Game>& board) {
  if (!entry.hand_in) describe_bot(entry.bot, entry.bot.origin);  // A bad bot.toml is bad input.
  write_output(fmt::format("Checking {}\n", excerpt(entry.name)));
  const auto print = [](const Finding& finding) { write_output(format_finding(finding)); };
  std::optional<BuiltBot> built;
  try {
    built = admission.build(entry);
    write_output(describe(*built, entry.bot));
    for (const std::string& note : notes_on(*built)) print({Severity::note, note});
  } catch (const InputError& error) {
    print({Severity::fault, error.what()});
  }
  const bool passed = built && check_with_needs(*built, board, print);
  write_output(fmt::format("{} {}\n", excerpt(entry.name),
                           passed ? "is ready to play." : "has a fault to fix."));
  return passed ? kExitDone : kExitFailed;
}

// Its fault, or else what the organiser should know of it.
Finding check_quietly(const Admission& admission, Entry& entry, const Plan& plan,
                      const std::optional<Game>& board) {
  std::string name = excerpt(entry.name);
  std::string fault;
  try {
    BuiltBot built = admission.build(entry);
    if (!built.guess.empty()) name += fmt::format(" ({})", std::exchange(built.guess, {}));
    const auto identity = check_with_needs(built, board, [&](const Finding& finding) {
      if (finding.severity == Severity::fault) fault = finding.text;
    });
    if (identity) {
      built.identity = *identity;
      const Words notes = notes_on(built, plan);
      if (notes.empty()) return {Severity::ok, name};
      return {Severity::note, fmt::format("{}: {}", name, join(notes, "\n"))};
    }
  } catch (const InputError& error) {
    fault = error.what();
  }
  return {Severity::fault, name + ": " + fault};
}

int check_many(const Admission& admission, Plan& plan, const std::optional<Game>& board,
               std::size_t concurrency) {
  std::vector<Entry>& entries = plan.entries;
  std::mutex output;
  std::vector<std::optional<Finding>> findings(entries.size());
  std::size_t printed = 0;
  std::vector<std::string> broken;
  for_each_in_parallel(entries.size(), concurrency, [&](std::size_t i) {
    const Finding finding = check_quietly(admission, entries[i], plan, board);
    const std::scoped_lock lock(output);
    findings[i] = finding;
    for (; printed < entries.size() && findings[printed]; ++printed) {
      write_output(format_finding(*findings[printed]));
      if (findings[printed]->severity == Severity::fault)
        broken.push_back(excerpt(entries[printed].name));
    }
  });
  write_output(fmt::format("{} of {} entries are ready to play.{}{}\n",
                           entries.size() - broken.size(), entries.size(),
                           broken.empty() ? "" : " Broken: ", join(broken, ", ")));
  return broken.empty() ? kExitDone : kExitFailed;
}

bool holds_many(const Catalog& catalog, const std::string& target) {
  return holds_entries(catalog, target) ||
         (is_contest_folder(catalog, target) && !is_folder_of_one_bot(full_path(target)));
}

int run_check(const Arguments& typed) {
  defer_interrupts();
  const std::string& target = typed.get("PLAYER");

  // An entry of a contest is checked as the contest would run it.
  const fs::path path = full_path(target);
  const bool may_be_entry =
      path_exists(path) && !find_file(path, kDefaultsFile) && !find_file(path, kContestFile);
  const auto beside = [&](std::string_view name) {
    return may_be_entry ? find_file(path.parent_path(), name) : std::nullopt;
  };
  const auto defaults = is_folder(path) ? beside(kDefaultsFile) : std::nullopt;
  const bool many = !defaults && holds_many(Catalog::here(typed.all("--plugins")), target);
  const Field field({target}, [&](const std::string&) { return many; }, print_note);
  const Contest contest(typed, check_command(), field,
                        many ? field.contest_file() : beside(kContestFile));
  const Arguments& arguments = contest.arguments();
  const bool is_of_class = many || defaults || (contest.file() != nullptr && path_exists(path));
  Plan plan{.format = is_of_class ? &round_robin_format() : &match_format()};
  std::optional<Game> board;
  contest.read([&] {
    const Catalog catalog = Catalog::here(arguments.all("--plugins"));
    contest.bind(plan);
    field.enter(
        plan, catalog,
        defaults && !contest.defaults() ? read_defaults_file(*defaults) : contest.defaults(),
        is_of_class);
    read_limits(arguments, catalog, plan);
    if (arguments.has("--board")) board = chosen_board(arguments);
  });
  if (const auto usual = board_of_defaults(plan.entries.back().bot.defaults); usual && !board)
    board = Game(*usual);
  const std::size_t concurrency = read_workload(arguments).concurrency;
  const Admission admission(plan, {}, concurrency, print_note);
  return many ? check_many(admission, plan, board, concurrency)
              : check_one(admission, plan.entries.front(), board);
}

}  // namespace

Command check_command() {
  return {"check", "Try a player, or a folder of entries, against the rules and the protocol",
          joined({{naming_players(
                      {"PLAYER", "", "A player as in match, or a folder of entries", Count::one})},
                  contest_parameters(),
                  limit_parameters(),
                  {board_parameter(), concurrency_parameter()}}),
          "amazons-host check \"legacy:python3 oldbot.py\"", run_check};
}

}  // namespace amazons::host
