#include "runner/now_playing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>

#include "core/base/text.hpp"
#include "core/game/game_json.hpp"

namespace amazons::host {

namespace {

constexpr std::string_view kSnapshotPrefix = ".playing";
constexpr std::size_t kMostGamesInSnapshot = 12;
constexpr std::size_t kLargestSnapshot = 4 * kMiB;
constexpr Milliseconds kBetweenSnapshots{250};
constexpr Milliseconds kSignOfLife{2000};  // It is written this often even if nobody has moved.
constexpr Milliseconds kStaleAfter{15'000};

fs::path snapshot_file(const fs::path& folder, std::size_t shard) {
  return folder / fmt::format("{}-{}.json", kSnapshotPrefix, shard);
}

std::vector<fs::path> fresh_snapshots(const fs::path& folder) {
  std::vector<fs::path> files = entries_of(folder);
  std::erase_if(files, [](const fs::path& file) {
    if (!file.filename().string().starts_with(kSnapshotPrefix) || file.extension() != ".json") {
      return true;
    }
    std::error_code gone;
    const auto written = fs::last_write_time(file, gone);
    return gone || !is_file(file) ||
           std::chrono::abs(fs::file_time_type::clock::now() - written) > kStaleAfter;
  });
  return files;
}

std::vector<GameRecord> read_snapshot(const fs::path& file) try {
  std::vector<GameRecord> games;
  for (const auto& game : parse_json(read_file(file, kLargestSnapshot))) {
    games.push_back(record_from_json(game));
  }
  return games;
} catch (const std::exception&) {
  return {};
}

}  // namespace

SnapshotWriter::SnapshotWriter(const Run& run, std::optional<std::size_t> shard, RunObserver& next)
    : run_(run), next_(next), file_(snapshot_file(run.folder(), shard.value_or(0))) {}

SnapshotWriter::~SnapshotWriter() {
  std::error_code ignored;
  fs::remove(file_, ignored);
}

void SnapshotWriter::on_position(const ScheduledGame& scheduled, const Game& game) {
  {
    Bucket& bucket = bucket_of(scheduled.id);
    const std::scoped_lock lock(bucket.mutex);
    Game& copy = bucket.games.try_emplace(scheduled.id, game).first->second;
    if (game.moves().size() < copy.moves().size()) copy = game;  // It is being played again.
    while (copy.moves().size() < game.moves().size()) copy.play(game.moves()[copy.moves().size()]);
  }
  next_.on_position(scheduled, game);
}

void SnapshotWriter::on_game(const PlayedGame& game) {
  {
    Bucket& bucket = bucket_of(game.record.id);
    const std::scoped_lock lock(bucket.mutex);
    bucket.games.erase(game.record.id);
  }
  next_.on_game(game);
  publish_if_due();  // Short rounds can end before a tick comes.
}

void SnapshotWriter::on_tick() {
  next_.on_tick();
  publish_if_due();
}

void SnapshotWriter::publish_if_due() {
  const Instant now = Clock::now();
  if (now < looked_at_ + kBetweenSnapshots) return;
  looked_at_ = now;
  std::string text = snapshot();
  if (text == written_ && now < written_at_ + kSignOfLife) return;
  written_ = std::move(text);
  written_at_ = now;
  try {
    write_file(file_, written_);
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): the run needs no watching.
  }
}

std::string SnapshotWriter::snapshot() {
  std::map<std::size_t, Game> oldest;
  for (Bucket& bucket : buckets_) {
    const std::scoped_lock lock(bucket.mutex);
    oldest.insert(bucket.games.begin(), bucket.games.end());
    while (oldest.size() > kMostGamesInSnapshot) oldest.erase(std::prev(oldest.end()));
  }
  std::vector<std::string> lines;
  for (const auto& [id, game] : oldest) {
    const ScheduledGame scheduled = run_.schedule().at(id);
    GameRecord record{.id = id, .tree = GameTree(game), .round = scheduled.round};
    for (const Side side : kSides) {
      record.names[side] = run_.plan().entries[scheduled.entries[side]].name;
    }
    lines.push_back(to_json_line(record));
  }
  return fmt::format("[{}]\n", join(lines, ",\n"));
}

bool is_being_played(const fs::path& folder) { return !fresh_snapshots(folder).empty(); }

bool is_being_played(const fs::path& folder, std::size_t shard) {
  return std::ranges::count(fresh_snapshots(folder), snapshot_file(folder, shard)) > 0;
}

std::vector<GameRecord> games_in_progress(const fs::path& folder) {
  std::vector<GameRecord> games;
  for (const fs::path& file : fresh_snapshots(folder)) {
    for (GameRecord& game : read_snapshot(file)) {
      games.push_back(std::move(game));
      if (games.size() == kMostGamesInSnapshot) return games;
    }
  }
  return games;
}

}  // namespace amazons::host
