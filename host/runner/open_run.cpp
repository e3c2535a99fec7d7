#include "runner/open_run.hpp"

#include <algorithm>
#include <limits>
#include <random>

#include "core/base/digest.hpp"
#include "core/base/errors.hpp"
#include "core/journal/header.hpp"
#include "core/tournament/extend_run.hpp"
#include "core/tournament/openings.hpp"
#include "runner/entries/boards.hpp"
#include "runner/entries/moved_entries.hpp"
#include "runner/entries/refresh.hpp"
#include "runner/game_files.hpp"
#include "runner/journal/journal_files.hpp"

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

void make_folder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw InputError("--out {} cannot be made: {}.", shown(folder), error.message());
}

// Shards that start together take turns, so that one builds the entries and the rest find them
// built.
std::optional<FolderLock> wait_for_turn(const fs::path& folder, const Workload& workload) {
  if (!workload.shard) return std::nullopt;
  make_folder(folder / ".starting");
  return FolderLock(folder / ".starting");
}

// `wanted` is empty for a new folder under results/.
OpenRun admit_and_begin(RunRequest& request, const fs::path& wanted, const Workload& workload,
                        const NoteListener& on_note) {
  Plan& plan = request.plan;
  auto players = Admission(plan, wanted, workload.concurrency, on_note).admit_all();
  complete_plan(request, default_seed(plan, workload),
                request.board ? *request.board : Game(common_start(players, plan)), on_note);
  if (request.settle) {
    request.settle(plan, players);
    plan.id = id_of(plan);
  }
  check_boards(players, plan, [](std::size_t) { return true; }, on_note);

  if (!wanted.empty()) make_folder(wanted);
  const fs::path folder = wanted.empty() ? make_results_folder() : wanted;
  if (find_plan(folder)) refuse_folder(folder);  // One may have begun during the builds.
  JournalWriter journal(folder, plan, workload.shard);
  return {std::move(players), std::move(journal), Run(folder, plan)};
}

std::set<std::size_t> entries_that_are_done(const Run& run, std::optional<std::size_t> shard) {
  std::set<std::size_t> done;
  if (!run.plan().format->has_fixed_pairings || !run.plan().has_hand_ins()) return done;
  for (std::size_t i = 0; i < run.plan().entries.size(); ++i) done.insert(i);
  for (std::size_t id = 0; id < run.schedule().size(); ++id) {
    if (!run.needs(id, shard)) continue;
    for (const Side side : kSides) done.erase(run.schedule().at(id).entries[side]);
  }
  return done;
}

void revise(Plan& plan, EntryChanges& changes, const fs::path& folder, const Workload& workload,
            const NoteListener& on_note) {
  if (changes.games) changes.relabels = extend_run(plan, *changes.games);
  if (changes.logs_all && !std::exchange(plan.logs_all, true)) changes.relabels = true;
  Refresh refresh(plan, folder, on_note);
  if (changes.refresh) refresh.take_news(changes, changes.class_to_refresh);
  if (!changes.refresh && changes.empty() && !workload.shard) refresh.mention_news();
  refresh.take_named_hand_ins(changes);
  if (changes.empty()) return;
  apply_changes(plan, changes, Catalog(fs::current_path(), plan.plugin_folders));
  refresh.keep_files();
}

}  // namespace

OpenRun begin_run(RunRequest request, const Workload& workload, const NoteListener& on_note) {
  Plan& plan = request.plan;
  if (most_games_of(plan) > kMostGames) {
    throw InputError("that is {} games, and the limit is {}. Lower --games.", most_games_of(plan),
                     kMostGames);
  }
  const fs::path wanted =
      request.folder ? fs::weakly_canonical(fs::absolute(*request.folder)) : fs::path();
  auto turn = request.folder ? wait_for_turn(wanted, workload) : std::nullopt;
  if (const auto existing = request.folder ? find_plan(wanted) : std::nullopt) {
    complete_plan(request, existing->seed, existing->board, on_note);
    if (!workload.shard || plan.id != existing->id) refuse_folder(wanted);
    turn.reset();
    return reopen_run(wanted, {}, workload, on_note);
  }

  if (!request.intake) return admit_and_begin(request, wanted, workload, on_note);

  // Hand-ins are built in the run's folder, so it is needed before the run is known to begin.
  if (request.folder) make_folder(wanted);
  const fs::path folder = request.folder ? wanted : make_results_folder();
  try {
    request.intake->keep_defaults(folder);
    for (Entry& entry : plan.entries) request.intake->keep(entry, folder);
    return admit_and_begin(request, folder, workload, on_note);
  } catch (...) {
    if (!request.folder) remove_folder(folder);
    throw;
  }
}

OpenRun reopen_run(const fs::path& folder, EntryChanges changes, const Workload& workload,
                   const NoteListener& on_note) {
  JournalWriter journal(folder, read_plan(folder), workload.shard);
  Plan plan = read_plan(folder);  // It may have been revised before the lock was had.
  follow_moved_entries(plan, folder, on_note);
  revise(plan, changes, folder, workload, on_note);

  // A damaged journal is reported before any build, and a finished run needs no players.
  Run run = read_run(folder, plan, on_note);
  if (changes.empty() && run.games_left(workload.shard) == 0) {
    for (const std::string& name : changed_entries(plan)) {
      on_note(fmt::format("{} has changed or moved since its games. {}", name,
                          plan.format->entries_can_change()
                              ? "To play them again: --replace " + quote(name)
                              : "Start a new run to count that."));
    }
    return {{}, std::move(journal), std::move(run)};
  }
  auto players = Admission(plan, folder, workload.concurrency, on_note)
                     .admit_all(entries_that_are_done(run, workload.shard));
  const auto is_new = [&](std::size_t i) {
    const bool was_renewed = !changes.empty() && plan.entries[i].since == plan.revision;
    return was_renewed || !run.plan().entries[i].can_start;
  };
  check_boards(players, plan, is_new, on_note);
  if (!changes.empty()) {
    journal.write_header(plan);
    run = read_run(folder, plan,
                   [](const std::string&) {});  // Which games are void depends on who can start.
  }
  run.update_entries(plan.entries);
  return {std::move(players), std::move(journal), std::move(run)};
}

}  // namespace amazons::host
