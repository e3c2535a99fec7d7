// The games in progress, which no journal holds yet. The host that plays them keeps a snapshot in
// the run's folder, one for each shard.
#pragma once

#include <array>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "os/clock.hpp"
#include "runner/runner.hpp"

namespace amazons::host {

// Passes each event on to `next`. The snapshot ends with it.
class SnapshotWriter : public RunObserver {
 public:
  SnapshotWriter(const Run& run, std::optional<std::size_t> shard, RunObserver& next);
  ~SnapshotWriter() override;
  SnapshotWriter(const SnapshotWriter&) = delete;
  SnapshotWriter& operator=(const SnapshotWriter&) = delete;

  void on_position(const ScheduledGame& scheduled, const Game& game) override;
  void on_game(const PlayedGame& game) override;
  void on_tick() override;
  std::size_t cores_wanted() override { return next_.cores_wanted(); }

 private:
  // Games are spread over several locks, so that one's move does not wait for another's.
  struct alignas(64) Bucket {
    std::mutex mutex;
    std::map<std::size_t, Game> games;
  };

  Bucket& bucket_of(std::size_t id) { return buckets_[id % buckets_.size()]; }
  void publish_if_due();
  std::string snapshot();

  std::array<Bucket, 64> buckets_;
  const Run& run_;
  RunObserver& next_;
  fs::path file_;

  std::string written_;
  Instant written_at_;
  Instant looked_at_;
};

bool is_being_played(const fs::path& folder);
bool is_being_played(const fs::path& folder, std::size_t shard);

// The first few, of all shards. A stale or damaged snapshot counts for nothing.
std::vector<GameRecord> games_in_progress(const fs::path& folder);

}  // namespace amazons::host
