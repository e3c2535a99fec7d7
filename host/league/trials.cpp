#include "league/trials.hpp"

#include "bots/build/build.hpp"
#include "bots/store/store.hpp"
#include "core/review/weak_spots.hpp"
#include "league/folders.hpp"
#include "league/games.hpp"
#include "league/members.hpp"
#include "league/uploads.hpp"
#include "league/versions.hpp"
#include "report/terminal/weak_spots_report.hpp"
#include "runner/entries/boards.hpp"
#include "runner/entries/field.hpp"
#include "runner/hand_ins/intake.hpp"
#include "runner/review_game.hpp"

namespace amazons::host {
namespace {

constexpr int kGamesForWeakSpots = 20;

void try_version(League& league, Database& database, Id version) {
  const auto row = database.row("SELECT member, file FROM versions WHERE id = ?", version);
  if (const std::string cause = why_over_budget(database, row["member"]); !cause.empty())
    return settle_version(database, version, {}, cause, "");
  const Instant start = Clock::now();
  Plan plan = league.terms().batch();
  const Entry taken = take_hand_in(
      folder_of_upload(league.folder(), version) / row["file"].get<std::string>(), plan,
      league.terms().defaults, ignore_note, {kLargestVersionUnpacked, kRoomForHandIn.most_files});
  Entry& entry =
      plan.entries.emplace_back(as_hand_in(taken.bot, hand_in_of_member(database, row["member"])));
  entry.problem = taken.problem;
  Admission admission(plan, league.folder(), 1, ignore_note);
  admission.set_board(plan.board);
  AdmittedBots built = admission.admit_all();
  check_boards(built, plan, ignore_note);
  const bool has_openings = plan.random_plies > 0;
  if (entry.problem.empty() && has_openings && built.front() &&
      !built.front().value().identity.takes_openings) {
    entry.problem = {
        "it cannot be given an opening, and this league's games begin with one. Let it take any "
        "position."};
  }
  charge_version(database, version, Clock::now() - start,
                 entry.bot.is_taken_in() ? size_on_disk(stored_files(entry.bot)) : 0);
  const std::string problem = league.without_paths(entry.problem.text());
  if (entry.is_failed_by_machine()) {
    put_off_version(database, version,
                    "The league's machine lacks something for it. Upload a version that does "
                    "without, or ask the organiser, who can install it and restart the league. An "
                    "hour after the deadline it is left out.\n\n" +
                        problem);
    league.note_fault(fmt::format("version {} cannot be tried on this machine: {}", version,
                                  entry.problem.cause));
    return;
  }
  Words notes = built.front() ? notes_on(*built.front()) : entry.bot.notes;
  if (!entry.warnings.empty()) notes.push_back(entry.warnings);
  if (problem.empty()) keep_in_run(entry.bot, league.folder());
  settle_version(database, version, entry, problem, league.without_paths(join(notes, "\n")));
}

void find_weak_spots(const League& league, Database& database, Id bot) {
  const BuiltBot engine = build_bot(Catalog(league.folder(), {}).find(kDefaultEngine));
  WeakSpots spots;
  for (const auto& row : database.rows(
           "SELECT id, white FROM games WHERE white = ?1 OR black = ?1 ORDER BY id DESC LIMIT ?2",
           bot, kGamesForWeakSpots)) {
    const GameRecord game = fetch_game(database, league.folder(), row["id"]).record;
    spots.add(game, review_game(game, engine, kSearchForWeakSpots),
              row["white"] == bot ? Side::white : Side::black);
  }
  database.rows("UPDATE bots SET weak_spots = ? WHERE id = ?", weak_spots_as_json(spots, ""), bot);
}

}  // namespace

BuiltBot build_in_league(const League& league, Entry entry) {
  Plan plan = league.terms().batch();
  Entry& only = plan.entries.emplace_back(std::move(entry));
  return Admission(plan, league.folder(), 1, ignore_note).build(only);
}

// A member's claim on a thread, and that thread's on a core.
class Trials::Turn {
 public:
  Turn(Trials& trials, Id member) : trials_(trials), member_(member) {
    trials_.members_served_.insert(member_);
    ++trials_.league_.cores_taken();
  }
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;
  ~Turn() {
    const std::scoped_lock lock(trials_.mutex_);
    trials_.members_served_.erase(member_);
    --trials_.league_.cores_taken();
    trials_.league_.note_news();
  }

 private:
  Trials& trials_;
  Id member_;
};

Trials::Trials(League& league, std::size_t threads) : league_(league) {
  while (threads_.size() < threads)
    threads_.emplace_back([this](const std::stop_token& stop) {
      league_.keep_working(stop, [this] { return work(); });
    });
}

bool Trials::work() {
  Database database = league_.connect();
  std::unique_lock lock(mutex_);
  // Whoever has had the fewest trials today goes first.
  const auto jobs = database.rows(R"(SELECT id, member, 0 AS is_review,
        (SELECT count(*) FROM versions WHERE member = v.member AND state != 'waiting' AND uploaded > ?1) AS had
      FROM versions v WHERE state = 'waiting' AND retry <= ?2
      UNION ALL SELECT id, member, 1, 0 FROM bots WHERE wants_review ORDER BY is_review, had, id)",
                                  unix_time() - kSecondsInDay, unix_time());
  const auto job = std::ranges::find_if(
      jobs, [&](const auto& one) { return !members_served_.contains(one["member"]); });
  if (job == jobs.end()) return false;
  const Id id = (*job)["id"];
  const bool is_review = (*job)["is_review"] == 1;
  const Turn turn(*this, (*job)["member"]);
  lock.unlock();
  try {
    is_review ? find_weak_spots(league_, database, id) : try_version(league_, database, id);
  } catch (const std::exception& error) {
    // Or it would be first in the queue again, for ever.
    league_.note_fault(fmt::format("{} {} has failed: {}",
                                   is_review ? "the review of bot" : "the trial of version", id,
                                   error.what()));
    if (!is_review)
      put_off_version(database, id,
                      "The league's machine has failed while trying it, and will try again.");
  }
  if (is_review) database.rows("UPDATE bots SET wants_review = 0 WHERE id = ?", id);
  return true;
}

}  // namespace amazons::host
