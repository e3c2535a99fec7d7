#include "league/games.hpp"

#include "core/base/digest.hpp"
#include "core/game/game_json.hpp"
#include "league/folders.hpp"
#include "runner/game_logs.hpp"
#include "runner/journal/journal_files.hpp"

namespace amazons::host {
namespace {

// A rung is sound, so its forfeit would be the machine's.
bool counts_for_rating(const Run& run, const Result& result) {
  return run.plan().entries[result.losing_entry()].hand_in || !is_fault(result.reason);
}

}  // namespace

Id bot_of_entry(Database& database, const Entry& entry) {
  if (!entry.hand_in)
    return database.value("SELECT id FROM bots WHERE member ISNULL AND identity = ?", entry.name);
  return database.value(
      "SELECT b.id FROM bots b JOIN members m ON m.id = b.member WHERE identity = ? AND ? IN "
      "(student_id, student)",
      entry.bot.digest, entry.hand_in->id);
}

GameLister::GameLister(Database& database, Id batch, std::string kind)
    : database_(database), batch_(batch), kind_(std::move(kind)) {
  database.for_each(fmt::format("SELECT number FROM games WHERE batch = {}", batch),
                    [&](std::span<const Id> row) { is_new(row[0]); });
}

// From then on it is not.
bool GameLister::is_new(std::size_t number) {
  if (number >= listed_.size()) listed_.resize(number + 1);
  if (listed_[number]) return false;
  return listed_[number] = true;
}

Id GameLister::bot_of(const Plan& plan, std::size_t entry) {
  if (!bots_.contains(entry)) bots_[entry] = bot_of_entry(database_, plan.entries[entry]);
  return bots_[entry];
}

void GameLister::list(const Run& run) {
  GameFetcher fetcher(run);
  database_.transaction([&] {
    run.results().for_each([&](std::size_t number, const Result& result) {
      if (!is_new(number)) return;
      const GameRecord record = fetcher.record(result);
      const Id white = bot_of(run.plan(), result.entries.white);
      const Id black = bot_of(run.plan(), result.entries.black);
      Digest digest;
      digest.add(kind_ + to_string(result.winner));
      digest.add(bytes_of(record.game().moves()));
      if (kind_ == kLadderBatch && counts_for_rating(run, result)) {
        database_.rows(
            R"(INSERT INTO meetings VALUES (?1, ?2, ?3, NOT ?3, NOT EXISTS (SELECT 1 FROM games WHERE white = ?1 AND black = ?2 AND digest = ?4))
            ON CONFLICT DO UPDATE SET white_wins = white_wins + ?3, black_wins = black_wins + (NOT ?3), distinct_games = distinct_games + excluded.distinct_games)",
            white, black, result.winner == Side::white, digest.text());
      }
      database_.rows("INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", batch_,
                     number, white, black, to_string(result.winner), name_of(result.reason),
                     record.length(), digest.text(), run.file_of(result).filename().string(),
                     result.offset, unix_time());
    });
  });
}

LeagueGame fetch_game(Database& database, const fs::path& league, Id game) {
  const auto row = database.row(
      "SELECT batch, kind, number, journal, position FROM games g JOIN batches b ON b.id = batch "
      "WHERE g.id = ?",
      game);
  const fs::path folder = folder_of_batch(league, row.at("batch"), row["kind"]);
  std::ifstream journal = open_file(folder / row["journal"].get<std::string>());
  std::string line;
  std::getline(journal.seekg(row["position"].get<std::streamoff>()), line);
  LeagueGame found{record_from_json(try_parse_json(line)), {}};
  if (found.record.id != row["number"])
    throw std::runtime_error("That game's journal has been changed. Tell the organiser.");
  for (const Side side : kSides) found.logs[side] = log_of(folder, found.record, side);
  found.record.id = game;
  return found;
}

}  // namespace amazons::host
