#include "runner/entries/admission.hpp"

#include "bots/build/needs.hpp"
#include "bots/store/cache.hpp"
#include "bots/store/store.hpp"
#include "os/interrupt.hpp"
#include "os/process/child.hpp"
#include "os/system.hpp"
#include "players/check/trial.hpp"
#include "players/start_player.hpp"
#include "runner/blame.hpp"
#include "runner/parallel.hpp"
#include "runner/step_progress.hpp"

namespace amazons::host {
namespace {

constexpr std::chrono::minutes kLongestBuildInLeague{2};  // Other members wait meanwhile.

// Each entry's folder if it has its own, or else the files that it names.
std::vector<fs::path> files_of_entries(const Plan& plan) {
  std::vector<fs::path> files = plan.classes;
  for (const Entry& entry : plan.entries) {
    const BotSource& bot = entry.bot;
    if (entry.hand_in || bot.bundled || bot.origin.empty()) continue;
    if (bot.command.empty()) files.push_back(bot.origin);
    for (const std::string& word : bot.command) {
      const fs::path file = (bot.origin / word).lexically_normal();
      if (is_inside(file, bot.origin) && is_file(file)) files.push_back(file);
    }
  }
  return files;
}

std::string verdict_on(const Entry& entry) {
  if (entry.is_failed_by_machine()) return " cannot play here, through no fault of its own: ";
  return entry.can_start ? " is broken, but will play: " : " is broken, and forfeits: ";
}

std::optional<Distrust> distrust_in(const Plan& plan) {
  return plan.sandbox ? std::optional(Distrust{files_of_entries(plan)}) : std::nullopt;
}

void take_in(Entry& entry, const std::optional<Distrust>& distrust) {
  if (entry.bot.is_taken_in()) return;
  if (entry.hand_in) throw InputError(entry.problem);  // That has been tried.
  entry.bot = store_bot(entry.bot, distrust ? &*distrust : nullptr);
}

}  // namespace

void take_in(Entry& entry, const Plan& plan) {
  if (!entry.bot.is_taken_in()) take_in(entry, distrust_in(plan));
}

Admission::Admission(Plan& plan, fs::path run_folder, std::size_t concurrency, NoteListener on_note)
    : plan_(plan),
      run_folder_(std::move(run_folder)),
      concurrency_(concurrency),
      on_note_(std::move(on_note)) {
  const PlayerLimits limits = plan.limits();
  if (plan.sandbox || limits.memory_mb || limits.clock == ClockKind::cpu)
    require_process_accounting();
  if (!plan.sandbox) return;
  Sandbox::Terms terms{plan.sandbox_readable, files_of_entries(plan),
                       limits.processes.value_or(kDefaultProcesses),
                       limits.disk_mb.value_or(kDefaultDiskMb)};
  terms.secret.insert(terms.secret.end(), {full_path("results"), cache_folder()});
  std::ranges::copy(plan.sandbox_secret, std::back_inserter(terms.secret));
  if (plan.is_of_league) terms.longest_build = kLongestBuildInLeague;
  if (const auto with_keys = data_folder()) terms.secret.push_back(*with_keys);
  if (!run_folder_.empty()) terms.secret.push_back(run_folder_);
  sandbox_ = std::make_shared<const Sandbox>(std::move(terms));
  on_note_(fmt::format("the bots are confined by {}.", sandbox_->name()));
}

BuiltBot Admission::build(Entry& entry) const {
  take_in(entry, plan_);
  const bool is_typed_in_process = std::ranges::count(entry.bot.keys, "in-process", &Key::name) > 0;
  Terms terms{.sandbox = sandbox_};
  if (!plan_.is_rung(entry)) {
    terms = {plan_.limits(), plan_.entries.size() > 1 || plan_.format->is_contest,
             plan_.format->is_contest && !is_typed_in_process, sandbox_};
  }
  BuiltBot built = build_bot(entry.bot, terms, run_folder_);
  built.spec.name = entry.name;
  return built;
}

AdmittedBots Admission::admit_all(const std::set<std::size_t>& done) {
  std::vector<std::size_t> waiting;
  const auto distrust = distrust_in(plan_);
  for (std::size_t i = 0; i < plan_.entries.size(); ++i) {
    Entry& entry = plan_.entries[i];
    if (entry.dropped || (entry.is_tried && (!entry.can_start || done.contains(i)))) continue;
    waiting.push_back(i);
    // One at a time, since in the sandbox each must leave out the others' files.
    try {
      take_in(entry, distrust);
    } catch (const InputError& error) {
      entry.problem = error.failure();
    }
  }
  AdmittedBots bots(plan_.entries.size());
  admit_each(waiting, bots);
  return bots;
}

void Admission::try_on_board(AdmittedBots& bots) {
  const Position& start = board_.value().start();
  std::vector<std::size_t> waiting;
  for (std::size_t i = 0; i < bots.size(); ++i) {
    const auto& bot = bots[i];
    if (bot && bot->tried_on && bot->tried_on != start && bot->identity.can_play(start))
      waiting.push_back(i);
  }
  if (waiting.empty()) return;
  on_note_("the board is not the one that all were tried on, so some are tried again.");
  admit_each(waiting, bots);
}

void Admission::admit_each(const std::vector<std::size_t>& waiting, AdmittedBots& bots) {
  StepProgress progress(
      plan_.format->is_contest && !plan_.format->is_batch ? "Building and trying" : "",
      waiting.size());
  const auto attempt = [&](std::size_t i, bool alone) {
    Entry& entry = plan_.entries[i];
    bots[i] = admit(entry, alone);
    progress.advance([&] {
      if (entry.is_tried) return;
      if (!entry.problem.empty()) on_note_(entry.name + verdict_on(entry) + entry.problem.text());
      for (const std::string& note : bots[i] ? notes_on(*bots[i], plan_) : entry.bot.notes)
        on_note_(entry.name + ": " + note);
    });
  };
  look_at_temporary_disk();
  std::vector<std::atomic<bool>> in_doubt(waiting.size());
  for_each_in_parallel(waiting.size(), concurrency_, [&](std::size_t i) {
    try {
      with_doubt(false, [&] { attempt(waiting[i], false); });
    } catch (const InDoubt&) {
      in_doubt[i] = true;
    }
  });
  for (std::size_t i = 0; i < waiting.size(); ++i) {
    if (in_doubt[i]) attempt(waiting[i], true);
  }
}

std::optional<AdmittedBot> Admission::admit(Entry& entry, bool alone) const {
  std::optional<AdmittedBot> built;
  Failure failure = entry.problem;
  bool can_start = false;
  try {
    if (entry.bot.is_taken_in()) failure = try_out(built.emplace(AdmittedBot{build(entry)}), entry);
    can_start = built.has_value();
  } catch (const InputError& error) {
    failure = error.failure();
  } catch (const fs::filesystem_error& error) {
    // Such as from a name that is too long, or links that lead in a circle.
    if (is_machine_fault(error.code())) throw;
    failure = {error.what()};
  }
  if (!failure.empty() && entry.bot.is_taken_in()) {
    // A failure that would go on an entry's record must happen twice.
    if (!alone && (plan_.format->is_contest || built || entry.bot.in_place)) throw InDoubt{};
    rule_out_machine(failure, Clock::now(), true);
    try {
      if (built && failure.culprit != Culprit::machine) rule_out_needs(*built, failure);
    } catch (const InputError& error) {
      failure = error.failure();
      can_start = false;
    }
    if (!can_start) settle_blame(failure, entry, built.has_value());
  }
  if (!can_start && entry.is_tried) {
    throw InputError(
        "{} can no longer start: {}\nMend that, or resume with --accept-changes to take its files "
        "in again.",
        entry.name, failure.text());
  }
  if (!can_start && must_work(entry))
    throw InputError("{} cannot start: {}", entry.name, failure.text());
  if (built) entry.limits = special_limits(built->spec, plan_.limits(), entry.hand_in.has_value());
  if (!entry.is_tried) {
    entry.can_start = can_start;
    entry.problem = failure;
    entry.guess = built ? built->guess : "";
    entry.warnings = built ? built->warnings : "";
  }
  return can_start ? built : std::nullopt;
}

// The fault of a bot that can play all the same. Throws InputError if it cannot.
Failure Admission::try_out(AdmittedBot& built, const Entry& entry) const try {
  if (plan_.format->gives_marks && entry.hand_in && !plan_.is_of_league) require_sure_needs(built);
  auto player = start_player(built);
  begin_game(*player, built.spec, 0);
  built.identity = player->identity();
  if (entry.is_tried || !plan_.format->is_contest) {
    if (plan_.format == &match_format()) built.spare->player = std::move(player);
    return {};
  }
  const auto board = board_for_trial(built.identity, board_);
  if (!board) return {"its 'id boards' names none of 10x10, 8x8 and 6x6."};
  built.tried_on = board->start();
  Failure fault = first_fault(*player, built.spec, *board);
  fault.culprit = Culprit::bot;
  if (!fault.empty() && (must_work(entry) || cannot_start_for_a_move(*player, built.spec, *board)))
    throw InputError(fault);
  return fault;
} catch (const Forfeit& forfeit) {
  throw_if_interrupted();
  // It has started before, so it may again. If not, it forfeits, and the league goes on.
  if (plan_.is_of_league && entry.hand_in && entry.is_tried) return {};
  throw InputError(Failure{forfeit.failure().cause, forfeit.failure().errors});
}

void Admission::settle_blame(Failure& failure, const Entry& entry, bool was_built) const {
  const std::string shortage = was_built ? shortage_for_bots() : shortage_for_builds();
  if (!shortage.empty()) {
    failure.cause += fmt::format(" The cause may be that {}.", shortage);
    failure.culprit = Culprit::machine;
  }
  // Its forfeits would decide the later pairings, so it could not come back.
  const bool must_wait = !plan_.format->has_fixed_pairings && plan_.format->is_contest;
  if (failure.culprit == Culprit::machine && (must_wait || (must_work(entry) && !shortage.empty())))
    throw std::runtime_error(fmt::format("{} cannot start here: {}", entry.name, failure.text()));
}

// A broken opponent would hand out marks.
bool Admission::must_work(const Entry& entry) const {
  return !plan_.format->is_contest || std::cmp_less(&entry - plan_.entries.data(), plan_.opponents);
}

Words notes_on(const BuiltBot& built, const Plan& plan) {
  Words notes = built.spec.notes;
  if (!built.guess.empty()) notes.push_back(built.guess);
  if (!built.identity.takes_openings) {
    notes.emplace_back(
        "it cannot be given an opening or a clock, so its games begin from the standard position.");
  }
  if (plan.format->is_contest && !plan.format->gives_marks &&
      !built.identity.can_play(standard_start())) {
    notes.push_back(fmt::format("it plays only on {}, so it can take part only if all play there.",
                                excerpt(join(built.identity.boards, " or "))));
  }
  return notes;
}

}  // namespace amazons::host
