#include "referee/check.hpp"

#include <fmt/format.h>

#include <mutex>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/run_flags.hpp"
#include "process/console.hpp"
#include "process/interrupt.hpp"
#include "tournament/entries.hpp"
#include "tournament/workers.hpp"

namespace amazons::host {

namespace {

std::string format_finding(const Finding& finding) {
  // In the order of Grade.
  constexpr std::array kLabels{"ok  ", "note", "FAIL"};
  constexpr std::array kColours{32, 33, 31};
  const auto grade = static_cast<std::size_t>(finding.grade);
  const std::string label = wants_colour(Stream::output)
                                ? fmt::format("\x1b[{}m{}\x1b[0m", kColours[grade], kLabels[grade])
                                : kLabels[grade];
  return fmt::format("  {}  {}\n", label, trim(indented(printable(finding.text), 8)));
}

std::string describe(const Entrant& entrant) {
  const Program& program = entrant.program;
  std::string text = fmt::format("  kind:    {}\n", name_of(entrant.spec.kind));
  if (!entrant.spec.build.empty())
    text += fmt::format("  build:   {}\n", join_words(entrant.spec.build));
  const bool copied = entrant.copy || (entrant.starts_anew_each_move() && !entrant.in_place);
  text += fmt::format("  command: {}\n  folder:  {}{}\n", join_words(program.words),
                      program.folder.string(), copied ? " (a private copy of it)" : "");
  return printable(entrant.copy ? entrant.copy->with_original_paths(text) : text);
}

int check_one(const Admission& admission, const Entry& entry, const Plan& plan) {
  const PlayerSpec spec = spec_of(entry, plan.plugin_folders);  // A bad bot.toml is bad input.
  write_output(fmt::format("Checking {}\n", excerpt(entry.name)));
  const auto print = [](const Finding& finding) { write_output(format_finding(finding)); };
  std::optional<Entrant> entrant;
  try {
    entrant = admission.prepare(entry);
  } catch (const InputError& error) {
    // A mistyped path is bad input too; a plugin or folder that does not work is the bot's fault.
    if (!spec.own_folder && spec.kind != Kind::plugin) throw;
    print({Grade::fault, error.what()});
  }
  if (entrant) write_output(describe(*entrant));
  const bool passed = entrant && check_player(*entrant, print);
  write_output(fmt::format("{} {}\n", excerpt(entry.name),
                           passed ? "is ready to play." : "has a fault to fix."));
  return passed ? kExitDone : kExitFailed;
}

// Its fault, or nothing.
std::optional<Finding> check_quietly(const Admission& admission, const Entry& entry) {
  std::optional<Finding> fault;
  try {
    check_player(admission.prepare(entry), [&](const Finding& finding) {
      if (finding.grade == Grade::fault) fault = finding;
    });
  } catch (const InputError& error) {
    fault = {Grade::fault, error.what()};
  }
  return fault;
}

int check_many(const Admission& admission, const std::vector<Entry>& entries,
               std::size_t concurrency) {
  std::mutex output;
  std::vector<std::optional<Finding>> findings(entries.size());
  std::size_t printed = 0;
  std::vector<std::string> broken;
  for_each_in_parallel(entries.size(), concurrency, [&](std::size_t i) {
    const auto fault = check_quietly(admission, entries[i]);
    const std::string name = excerpt(entries[i].name);
    const std::scoped_lock lock(output);
    findings[i] =
        fault ? Finding{Grade::fault, name + ": " + fault->text} : Finding{Grade::ok, name};
    for (; printed < entries.size() && findings[printed]; ++printed) {
      write_output(format_finding(*findings[printed]));
      if (findings[printed]->grade == Grade::fault)
        broken.push_back(excerpt(entries[printed].name));
    }
  });
  write_output(fmt::format("{} of {} entries are ready to play.{}{}\n",
                           entries.size() - broken.size(), entries.size(),
                           broken.empty() ? "" : " Broken: ", fmt::join(broken, ", ")));
  return broken.empty() ? kExitDone : kExitFailed;
}

int run_check(const Arguments& arguments) {
  const Catalog catalog = Catalog::here(arguments.all("--plugins"));
  const std::string& target = arguments.get("PLAYER");
  Plan plan{.entries = gather_entries(catalog, {target})};
  read_limits(arguments, catalog, plan);
  const std::size_t concurrency = read_workload(arguments).concurrency;
  defer_interrupts();
  const Admission admission(plan, {}, concurrency, print_note);
  return is_contest_folder(catalog, target) ? check_many(admission, plan.entries, concurrency)
                                            : check_one(admission, plan.entries.front(), plan);
}

}  // namespace

Command check_command() {
  return {"check", "Try a player, or a folder of entries, against the rules and the protocol",
          joined({{{"PLAYER", "", "A player as in match, or a folder of entries", Count::one}},
                  limit_parameters(),
                  {concurrency_parameter()}}),
          "amazons-host check \"legacy:python3 oldbot.py\"", run_check};
}

}  // namespace amazons::host
