#include "runner/open_run.hpp"

#include <algorithm>
#include <limits>
#include <random>

#include "bots/store/store.hpp"
#include "core/base/digest.hpp"
#include "core/base/errors.hpp"
#include "core/journal/header.hpp"
#include "core/tournament/openings.hpp"
#include "runner/entries/boards.hpp"
#include "runner/game_files.hpp"
#include "runner/hand_ins/intake.hpp"
#include "runner/journal/journal_files.hpp"
#include "runner/run_folder.hpp"

namespace amazons::host {

namespace {

std::uint64_t default_seed(const Plan& plan, const Workload& workload) {
  constexpr std::uint64_t kEasyToType = std::numeric_limits<std::int32_t>::max();
  if (!workload.shard) return std::random_device()() % kEasyToType;
  // Shards that cannot see each other must still agree.
  Digest digest;
  for (const Entry& entry : plan.entries) digest.add(entry.name);
  return digest.value() % kEasyToType;
}

void complete_plan(RunRequest& request, std::uint64_t seed, const Game& board,
                   const NoteListener& on_note) {
  Plan& plan = request.plan;
  plan.seed = request.seed.value_or(seed);
  plan.board = request.board.value_or(board);
  if (request.openings)
    plan.openings = read_openings(*request.openings, plan.board.position(), on_note);
  plan.id = id_of(plan);
}

[[noreturn]] void refuse_folder(const fs::path& folder) {
  throw InputError(
      "{0} holds another run. Choose another --out, or finish that one: amazons-host "
      "resume {1}",
      shown(folder), quote(shown(folder)));
}

// The journal may name only bots that the run's folder has.
void keep_entries(Plan& plan, const fs::path& folder) {
  for (const std::string_view part : {kStoreFolder, kHandInsFolder})
    remove_abandoned(folder / part);
  for (Entry& entry : plan.entries) {
    if (!entry.dropped) keep_in_run(entry.bot, folder);
    for (const Entry& other : entry.other_versions) keep_in_run(other.bot, folder);
    entry.is_tried = true;
  }
}

const Game& first_board(const Plan& plan) {
  return plan.openings.empty() ? plan.board : plan.openings.front();
}

OpenRun admit_and_begin(RunRequest& request, const fs::path& folder, const Workload& workload,
                        const NoteListener& on_note) {
  Plan& plan = request.plan;
  Admission admission(plan, folder, workload.concurrency, on_note);
  if (request.board) admission.set_board(*request.board);
  auto players = admission.admit_all();
  complete_plan(request, default_seed(plan, workload),
                request.board ? *request.board : Game(common_start(players, plan)), on_note);
  admission.set_board(first_board(plan));
  admission.try_on_board(players);
  if (request.settle) {
    request.settle(plan, players);
    plan.id = id_of(plan);
  }
  check_boards(players, plan, on_note);
  keep_entries(plan, folder);
  return {std::move(players), JournalWriter(folder, plan, workload.shard), Run(folder, plan)};
}

std::set<std::size_t> entries_that_are_done(const Run& run, std::optional<std::size_t> shard) {
  std::set<std::size_t> done;
  if (!run.plan().format->has_fixed_pairings) return done;
  for (std::size_t i = 0; i < run.plan().entries.size(); ++i) {
    if (run.plan().entries[i].is_tried) done.insert(i);
  }
  for (std::size_t id = 0; id < run.schedule().size() && !done.empty(); ++id) {
    const BySide<std::size_t> entries = run.schedule().at(id).entries;
    if (!run.needs(id, shard)) continue;
    for (const Side side : kSides) done.erase(entries[side]);
  }
  return done;
}

void require_bots(const Plan& plan) {
  for (const Entry& entry : plan.entries) {
    if (entry.dropped || !entry.is_tried || !entry.can_start || entry.bot.is_taken_in()) continue;
    throw InputError(
        "this run has no copy of {}. Check that its bots are where and as they were, and resume "
        "with --accept-changes to take them in.",
        entry.name);
  }
}

}  // namespace

OpenRun begin_run(RunRequest request, const Workload& workload, const NoteListener& on_note) {
  Plan& plan = request.plan;
  if (most_games_of(plan) > kMostGames) {
    throw InputError("that is {} games, and the limit is {}. Lower --games.", most_games_of(plan),
                     kMostGames);
  }
  // Shards that start together take turns, so that one begins the run and the rest join it.
  Claim claim(request.folder, workload.shard.has_value());
  const fs::path folder = claim.folder();
  if (const auto existing = find_plan(folder)) {
    claim.release();
    complete_plan(request, existing->seed, existing->board, on_note);
    if (!workload.shard || plan.id != existing->id) refuse_folder(folder);
    const auto odd = std::ranges::mismatch(plan.entries, existing->entries, has_same_settings).in1;
    if (odd != plan.entries.end()) {
      throw InputError(
          "{} is given otherwise than in the run in {}. Give every shard the same players, or "
          "choose another --out.",
          odd->name, shown(folder));
    }
    return reopen_run(folder, {}, workload, on_note);
  }
  try {
    claim.begin(request.command);
    OpenRun open = admit_and_begin(request, folder, workload, on_note);
    show_hand_ins(plan, folder, true);
    claim.release();
    return open;
  } catch (const InputError&) {
    claim.release();
    throw;
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(fmt::format("{}\nNothing is lost. To go on: amazons-host resume {}",
                                         error.what(), quote(shown(folder))));
  }
}

OpenRun reopen_run(const fs::path& folder, const EntryChanges& changes, const Workload& workload,
                   const NoteListener& on_note) {
  JournalWriter journal(folder, read_plan(folder), workload.shard);
  // The plan may have been revised before the lock was had. A damaged journal is reported before
  // any build.
  Run run = read_run(folder, read_plan(folder), on_note);
  if (!changes.accept_changes) require_same_bots(folder, run.plan());
  const bool is_whole_run = !workload.shard && !run.plan().format->is_batch;
  const auto revised = !is_whole_run ? std::nullopt : revised_plan(run, changes, on_note);
  Plan plan = revised.value_or(run.plan());
  if (revised) run = read_run(folder, plan, ignore_note);
  AdmittedBots players;
  if (revised || run.games_left(workload.shard) > 0) {
    require_bots(plan);
    Admission admission(plan, folder, workload.concurrency, on_note);
    admission.set_board(first_board(plan));
    players = admission.admit_all(entries_that_are_done(run, workload.shard));
    check_boards(players, plan, on_note);
  }
  if (revised) {
    keep_entries(plan, folder);
    journal.write_header(plan);
    run = read_run(folder, plan, ignore_note);  // Which games are void depends on who can start.
  }
  if (is_whole_run) show_hand_ins(plan, folder, revised.has_value());
  run.update_entries(plan.entries);
  return {std::move(players), std::move(journal), std::move(run)};
}

}  // namespace amazons::host
