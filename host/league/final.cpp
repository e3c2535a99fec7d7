#include "league/final.hpp"

#include <random>

#include "bots/store/store.hpp"
#include "command_line/command_line.hpp"
#include "core/game/game_json.hpp"
#include "core/tournament/standings.hpp"
#include "league/folders.hpp"
#include "league/games.hpp"
#include "league/members.hpp"
#include "league/versions.hpp"
#include "os/folders.hpp"
#include "report/report_files.hpp"
#include "runner/hand_ins/intake.hpp"
#include "runner/journal/journal_files.hpp"

namespace amazons::host {
namespace {

// The best of the ladder comes first, since a knockout and a gauntlet are seeded by that order.
std::vector<Entry> finalists(Database& database, const LadderFit& fit) {
  std::multimap<double, Id, std::greater<>> ranked;
  database.for_each("SELECT bot FROM versions WHERE state = 'playing' ORDER BY id",
                    [&](std::span<const Id> row) {
                      const LeagueRating* const rating = fit.find(row[0]);
                      ranked.emplace(rating == nullptr ? -HUGE_VAL : rating->rating.elo, row[0]);
                    });
  std::vector<Entry> entries;
  for (const auto& [rating, bot] : ranked) entries.push_back(entry_of_bot(database, bot));
  return entries;
}

// As in a class, work that cannot start earns nothing, which is not the same as none handed in.
std::vector<Entry> with_only_broken_work(Database& database) {
  std::vector<Entry> entries;
  for (const auto& row : database.rows(
           R"(SELECT member, problem, max(v.id) FROM versions v JOIN members m ON m.id = member
      WHERE state = 'broken' AND key_hash NOTNULL AND member NOT IN (SELECT member FROM versions WHERE state = 'playing') GROUP BY member)")) {
    entries.push_back(as_hand_in({}, hand_in_of_member(database, row["member"])));
    entries.back().problem = {row["problem"]};
  }
  return entries;
}

// Nobody can have seen its openings, since its seed is drawn only now.
void begin_once(const League& league, const Venue& venue, std::string_view name, Plan plan,
                const std::vector<Entry>& entries) {
  const fs::path folder = league.folder() / name;
  if (holds_run(folder)) return;
  remove_folder(folder);
  Words names;
  for (const Entry& opponent : plan.entries) names.push_back(opponent.name);
  for (Entry entry : entries) {
    entry.name = names.emplace_back(unused_name(entry.name, names));
    plan.entries.push_back(std::move(entry));
  }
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
  begin_run(
      {.plan = std::move(plan), .seed = std::random_device()(), .board = board, .folder = folder},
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
  Database::Json waiting;
  database.transaction(
      [&] { waiting = database.value("SELECT id FROM versions WHERE state = 'waiting'"); });
  if (!waiting.is_null()) {
    league.set_activity(
        fmt::format("The final waits for the trial of version {}. If this machine cannot try it, "
                    "mend that or withdraw it.",
                    waiting.get<Id>()));
    return false;
  }
  league.set_activity("Beginning the final.");
  std::vector<Entry> entries = finalists(database, *league.refit(database));
  nlohmann::json ranks = nlohmann::json::array();
  if (entries.size() >= 2 || holds_run(league.folder() / kFinalFolder)) {
    begin_once(league, venue, kFinalFolder, league.terms().final, entries);
    database.rows(
        "INSERT INTO batches (kind) SELECT ?1 WHERE NOT EXISTS (SELECT 1 FROM batches WHERE kind = "
        "?1)",
        kFinalFolder);
    const Id batch = database.value("SELECT id FROM batches WHERE kind = ?", kFinalFolder);
    const Standings standings = play_and_report(league, venue, kFinalFolder, [&](const Run& run) {
      list_games_of(database, run, batch, std::string(kFinalFolder));
    });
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
  return true;
}

nlohmann::json final_standings(Database& database, const Viewer& viewer) {
  const auto ranks = database.setting("final");
  if (ranks.is_null()) return ranks;
  return database.rows(
      fmt::format(R"(SELECT {} AS name, m.id = ? AS mine, json_extract(value, '$.rank') AS rank,
        json_extract(value, '$.wins') AS wins, json_extract(value, '$.losses') AS losses
      FROM json_each(?) JOIN bots b ON b.id = json_extract(value, '$.bot') JOIN members m ON m.id = b.member ORDER BY rank, key)",
                  viewer.name_sql()),
      viewer.member.value_or(0), ranks);
}

}  // namespace amazons::host
