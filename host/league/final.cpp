#include "league/final.hpp"

#include <random>

#include "bots/store/store.hpp"
#include "command_line/command_line.hpp"
#include "core/base/json.hpp"
#include "core/tournament/standings.hpp"
#include "league/folders.hpp"
#include "league/games.hpp"
#include "league/members.hpp"
#include "league/versions.hpp"
#include "os/folders.hpp"
#include "report/report_files.hpp"
#include "runner/entries/field.hpp"
#include "runner/hand_ins/intake.hpp"
#include "runner/journal/journal_files.hpp"
#include "runner/run_folder.hpp"

namespace amazons::host {
namespace {

constexpr std::size_t kGamesForSeeding = 20;
// For which an upload that this machine cannot try holds the final up.
constexpr std::int64_t kSecondsOfGrace = 3600;

// That of the playing version or, if it came too late to be measured, of the member's latest that
// was.
double rating_for_seeding(Database& database, const LadderFit& fit, const nlohmann::json& member) {
  std::optional<double> rough;
  for (const auto& row :
       database.rows("SELECT bot FROM versions WHERE member = ? AND bot NOTNULL AND NOT "
                     "is_withdrawn ORDER BY state = 'playing' DESC, id DESC",
                     member)) {
    const LeagueRating* const rating = fit.find(row["bot"]);
    if (rating != nullptr && rating->games >= kGamesForSeeding) return rating->rating.elo;
    if (rating != nullptr && !rough) rough = rating->rating.elo - rating->rating.error;
  }
  return rough.value_or(-HUGE_VAL);
}

// The best of the ladder comes first, since a knockout and a gauntlet are seeded by that order.
std::vector<Entry> finalists(Database& database, const LadderFit& fit) {
  std::multimap<double, Id, std::greater<>> ranked;
  for (const auto& row :
       database.rows("SELECT member, bot FROM versions WHERE state = 'playing' ORDER BY id"))
    ranked.emplace(rating_for_seeding(database, fit, row["member"]), row["bot"]);
  std::vector<Entry> entries;
  for (const auto& [rating, bot] : ranked) entries.push_back(entry_of_bot(database, bot));
  return entries;
}

// False while an upload that came in time has yet to be tried.
bool freeze_versions(League& league, Database& database) {
  Database::Json waiting;
  database.transaction([&] {
    const bool is_late = unix_time() > league.terms().settings.deadline.value() + kSecondsOfGrace;
    for (const auto& row : database.rows("UPDATE versions SET state = 'retired', problem = 'It was "
                                         "left out of the final. ' || problem WHERE state = "
                                         "'waiting' AND retry > 0 AND ? RETURNING id",
                                         is_late)) {
      league.note_fault(
          fmt::format("version {} is left out of the final, since this machine could not try it.",
                      row["id"].get<Id>()));
    }
    waiting = database.value("SELECT id FROM versions WHERE state = 'waiting'");
    if (waiting.is_null()) database.set(kFrozen, "");
  });
  if (!waiting.is_null())
    league.set_activity(
        fmt::format("The final waits for the trial of version {}, for up to an hour if this "
                    "machine cannot try it.",
                    waiting.get<Id>()));
  return waiting.is_null();
}

// As in a class, work that cannot start earns nothing, which is not the same as none handed in.
std::vector<Entry> with_only_broken_work(Database& database) {
  std::vector<Entry> entries;
  for (const auto& row : database.rows(
           R"(SELECT member, problem, max(v.id) FROM versions v JOIN members m ON m.id = member
      WHERE key_hash NOTNULL AND NOT is_withdrawn AND member NOT IN (SELECT member FROM versions WHERE state = 'playing' OR (retry > 0 AND state = 'retired' AND bot ISNULL))
      GROUP BY member HAVING state = 'broken')")) {
    entries.push_back(as_hand_in({}, hand_in_of_member(database, row["member"])));
    entries.back().problem = {row["problem"]};
  }
  return entries;
}

void begin_once(const League& league, const Venue& venue, std::string_view name, Plan plan,
                const std::vector<Entry>& entries) {
  const fs::path folder = league.folder() / name;
  if (holds_run(folder)) return;
  // Only one that never began. A run whose journal is damaged is refused, and stays as it is.
  if (!unfinished_command(folder).empty()) remove_folder_whole(folder);
  std::ranges::copy(entries, std::back_inserter(plan.entries));
  make_names_unique(plan);
  for (const Entry& entry : plan.entries) {
    if (!entry.bot.digest.empty()) stored_files(entry.bot, league.folder());
  }
  if (!plan.format->gives_marks) {
    const RunSize size = plan.format->with_rounds(plan.size(), league.terms().rounds);
    plan.games = size.games;
    plan.rounds = size.rounds;
  }
  plan.shards = plan.format->has_fixed_pairings ? venue.slurm_tasks.value_or(1) : 1;
  const Game board = plan.board;
  // Nobody can have seen the final's openings, since its seed is drawn only now.
  const std::uint64_t seed = plan.format->gives_marks ? plan.seed : std::random_device()();
  begin_run({.plan = std::move(plan), .seed = seed, .board = board, .folder = folder},
            {venue.concurrency}, print_note);
}

Standings play_and_report(League& league, const Venue& venue, std::string_view name,
                          const std::function<void(const Run&)>& on_games) {
  const fs::path folder = league.folder() / name;
  venue.play(league, folder, [&](const Run& run) {
    league.set_activity(
        fmt::format("Playing for the {}: {} left.", name, count_of(run.games_left(), "game")));
    on_games(run);
  });
  const Run run = read_run(folder, read_plan(folder));
  Standings standings = standings_of(run);
  // A gradebook that `report` has filled stays, as long as the marks do.
  write_report_files(run, standings, false, std::nullopt, print_note);
  return standings;
}

}  // namespace

bool play_final(League& league, Database& database, const Venue& venue) {
  if (!freeze_versions(league, database)) return false;
  league.set_activity("Beginning the final.");
  if (database.setting("final").is_null())
    print_note("the deadline has passed, so the final is played.");
  std::vector<Entry> entries = finalists(database, *league.refit(database));
  nlohmann::json ranks = nlohmann::json::array();
  if (entries.size() >= 2 || holds_run(league.folder() / kFinalFolder)) {
    begin_once(league, venue, kFinalFolder, league.terms().final, entries);
    database.rows(
        "INSERT INTO batches (kind) SELECT ?1 WHERE NOT EXISTS (SELECT 1 FROM batches WHERE kind = "
        "?1)",
        kFinalFolder);
    const Id batch = database.value("SELECT id FROM batches WHERE kind = ?", kFinalFolder);
    GameLister lister(database, batch, std::string(kFinalFolder));
    const Standings standings =
        play_and_report(league, venue, kFinalFolder, [&](const Run& run) { lister.list(run); });
    const Plan plan = read_plan(league.folder() / kFinalFolder);
    for (const Standing& player : standings.players) {
      ranks.push_back({{"bot", bot_of_entry(database, plan.entries[player.entry])},
                       {"rank", player.rank},
                       {"wins", player.wins},
                       {"losses", player.losses}});
    }
  }
  database.set("final", json_text(ranks));
  std::ranges::move(with_only_broken_work(database), std::back_inserter(entries));
  if (const auto& grading = league.terms().grading; grading && !entries.empty()) {
    begin_once(league, venue, kMarksFolder, *grading, entries);
    play_and_report(league, venue, kMarksFolder, [](const Run&) {});
  }
  league.set_activity("The contest is over.");
  print_note("the contest is over. For its results: report " + quote(shown(league.folder())));
  return true;
}

void forget_final_if_gone(Database& database, const fs::path& league) {
  if (holds_run(league / kFinalFolder)) return;
  database.transaction([&] {
    database.rows("DELETE FROM games WHERE batch IN (SELECT id FROM batches WHERE kind = ?)",
                  kFinalFolder);
    database.rows("DELETE FROM settings WHERE name = 'final' OR (name = ? AND NOT ?)", kFrozen,
                  holds_run(league / kMarksFolder));
  });
}

nlohmann::json final_standings(Database& database, const Viewer& viewer) {
  auto ranks = database.setting("final");
  if (ranks.is_null()) return ranks;
  return database.rows(
      fmt::format(R"(SELECT {} AS name, m.id = ? AS mine, json_extract(value, '$.rank') AS rank,
        json_extract(value, '$.wins') AS wins, json_extract(value, '$.losses') AS losses
      FROM json_each(?) JOIN bots b ON b.id = json_extract(value, '$.bot') JOIN members m ON m.id = b.member ORDER BY rank, key)",
                  viewer.name_sql()),
      viewer.member.value_or(0), ranks);
}

}  // namespace amazons::host
