#include "league/ladder_games.hpp"

#include <random>

#include "bots/spec/own_files.hpp"
#include "bots/store/store.hpp"
#include "core/journal/header.hpp"
#include "core/league/next_games.hpp"
#include "league/final.hpp"
#include "league/folders.hpp"
#include "league/games.hpp"
#include "league/trials.hpp"
#include "league/versions.hpp"
#include "os/folders.hpp"
#include "players/start_player.hpp"
#include "runner/journal/journal_files.hpp"

namespace amazons::host {
namespace {

// Few enough that a new version soon has its turn, and enough that cores seldom wait for a last
// game.
constexpr std::size_t kPairingsForCore = 2;
constexpr std::size_t kPairingsForCoreOfCluster = 8;
constexpr std::size_t kMostPairingsInBatch = 900;
constexpr std::chrono::minutes kTimeOnBench{10};

}  // namespace

LadderGames::LadderGames(League& league, const Venue& venue)
    : league_(league), venue_(venue), thread_([this](const std::stop_token& stop) {
        league_.keep_working(stop, [this] { return work(); });
      }) {}

std::size_t LadderGames::pairings_in_batch() const {
  const std::size_t for_core =
      venue_.slurm_tasks ? *venue_.slurm_tasks * kPairingsForCoreOfCluster : kPairingsForCore;
  return std::min(for_core * venue_.concurrency, kMostPairingsInBatch);
}

bool LadderGames::work() {
  if (is_over_) return false;
  Database database = league_.connect();
  if (const auto open = database.row("SELECT id, kind FROM batches WHERE NOT is_done AND kind != ?",
                                     kFinalFolder);
      !open.is_null()) {
    play_batch(database, open["id"], open["kind"]);
    return true;
  }
  if (league_.terms().is_past_deadline()) {
    is_over_ = play_final(league_, database, venue_);
    return false;
  }
  return (!ladder_is_due_ && begin_challenges(database)) || begin_ladder_batch(database) ||
         begin_challenges(database);
}

bool LadderGames::begin_challenges(Database& database) {
  const auto waiting = database.rows(
      "SELECT id, bot, opponent FROM challenges WHERE batch ISNULL ORDER BY id LIMIT ?",
      pairings_in_batch());
  if (waiting.empty()) return false;
  BotPairs pairs;
  for (const auto& challenge : waiting) pairs.emplace_back(challenge["bot"], challenge["opponent"]);
  database.transaction([&] {
    database.rows("UPDATE challenges SET batch = ? WHERE batch ISNULL AND id <= ?",
                  begin_batch(database, kChallengeBatch, pairs), waiting.back()["id"]);
  });
  return ladder_is_due_ = true;
}

bool LadderGames::begin_ladder_batch(Database& database) {
  ladder_is_due_ = false;
  const bool is_back =
      std::erase_if(benched_until_, [](const auto& bot) { return Clock::now() > bot.second; }) > 0;
  const std::uint64_t news = league_.news();
  if (settled_at_ == news && !is_back) return false;
  const auto fit = league_.refit(database);
  std::vector<LeaguePlayer> players = fit->players;
  for (std::size_t i = 0; i < players.size(); ++i)
    players[i].is_playing &= !benched_until_.contains(fit->bots[i]);
  BotPairs pairs;
  for (const auto& [first, second] : next_pairings(players, fit->ratings, fit->meetings,
                                                   pairings_in_batch(), std::random_device()())) {
    pairs.emplace_back(fit->bots[first], fit->bots[second]);
  }
  if (pairs.empty()) {
    settled_at_ = news;
    league_.set_activity("Resting, since every rating is settled.");
    return false;
  }
  database.transaction([&] { begin_batch(database, kLadderBatch, pairs); });
  return true;
}

Id LadderGames::begin_batch(Database& database, const std::string& kind,
                            const BotPairs& pairs) const {
  Plan plan = league_.terms().batch();
  std::map<Id, std::size_t> entries;
  const auto enter = [&](Id bot) {
    const auto [found, is_new] = entries.try_emplace(bot, plan.entries.size());
    if (!is_new) return found->second;
    Entry& entry = plan.entries.emplace_back(entry_of_bot(database, bot));
    if (entry.hand_in) entry.name = fmt::format("bot-{}", bot);  // A member's name may be a rung's.
    take_in(entry, plan);
    keep_in_run(entry.bot, league_.folder());
    entry.is_tried = true;
    return found->second;
  };
  for (const auto& [first, second] : pairs) plan.listed.emplace_back(enter(first), enter(second));
  plan.seed = std::random_device()();
  plan.shards = std::min(venue_.slurm_tasks.value_or(1), pairs.size());
  plan.id = id_of(plan);
  const Id batch = database.value("INSERT INTO batches (kind) VALUES (?) RETURNING id", kind);
  const fs::path folder = folder_of_batch(league_.folder(), batch, kind);
  remove_folder(
      folder);  // A backup may have a later one's beginning, which its database does not know.
  fs::create_directories(folder);
  fs::create_directory_symlink((league_.folder() / kStoreFolder).lexically_relative(folder),
                               folder / kStoreFolder);
  const JournalWriter with_header(folder, plan, std::nullopt);
  return batch;
}

// Whatever goes wrong, its games so far count and the rest is given up, so that no batch holds up
// the league.
void LadderGames::play_batch(Database& database, Id batch, const std::string& kind) {
  const fs::path folder = folder_of_batch(league_.folder(), batch, kind);
  const auto close = [&] { database.rows("UPDATE batches SET is_done = 1 WHERE id = ?", batch); };
  bool is_quick_to_fit = true;
  try {
    GameLister lister(database, batch, kind);
    venue_.play(league_, folder, [&](const Run& run) {
      lister.list(run);
      league_.set_activity(
          fmt::format("Playing {} games: {} left in batch {}.", kind, run.games_left(), batch));
      // A long fit would take a core from the bots, so it then waits for the batch's end.
      if (!is_quick_to_fit || run.games_left() == 0) return;
      const Instant start = Clock::now();
      league_.refit(database);
      is_quick_to_fit = Clock::now() < start + Milliseconds(50);
    });
    close();
  } catch (const std::exception&) {
    try {
      if (const auto plan = find_plan(folder)) {
        bench_what_cannot_start(database, *plan);
        GameLister(database, batch, kind).list(read_run(folder, *plan));
      }
    } catch (const InputError& damage) {
      league_.note_fault(damage.what());
    }
    close();
    throw;
  }
}

void LadderGames::bench_what_cannot_start(Database& database, const Plan& plan) {
  for (const Entry& entry : plan.entries) {
    try {
      start_player(build_in_league(league_, entry));
    } catch (const Failed& error) {
      benched_until_[bot_of_entry(database, entry)] = Clock::now() + kTimeOnBench;
      league_.note_fault(fmt::format("the bot of {} sits out, since it no longer starts: {}",
                                     entry.hand_in ? entry.hand_in->student : entry.name,
                                     error.what()));
    }
  }
}

}  // namespace amazons::host
