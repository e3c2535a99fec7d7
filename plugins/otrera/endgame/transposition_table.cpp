#include "endgame/transposition_table.hpp"

#include <algorithm>
#include <amazons/random.hpp>
#include <utility>

namespace otrera {

namespace {

constexpr std::size_t kGrowth = 4;

}  // namespace

TranspositionTable::Entry TranspositionTable::entry_for(const Endgame& game) {
  const std::uint64_t amazons = amazons::derive_seed(game.mover, game.other);
  const std::uint64_t empty = amazons::Random(game.empty).next();
  return {.key = amazons ^ empty,
          .bucket_hash = static_cast<std::uint32_t>((amazons + empty) >> 38)};
}

std::optional<bool> TranspositionTable::mover_wins(const Endgame& game) const {
  const Entry wanted = entry_for(game);
  for (const Entry& entry : buckets_[wanted.bucket_hash & (buckets_.size() - 1)]) {
    if (entry.key != wanted.key) continue;
    if (game.spare >= entry.wins_from) return true;
    if (game.spare <= entry.loses_up_to) return false;
  }
  return std::nullopt;
}

void TranspositionTable::prefetch(const Endgame& game) const {
  __builtin_prefetch(&buckets_[entry_for(game).bucket_hash & (buckets_.size() - 1)]);
}

TranspositionTable::Entry& TranspositionTable::find_or_replace(const Entry& entry) {
  Bucket& bucket = buckets_[entry.bucket_hash & (buckets_.size() - 1)];
  if (auto* const same = std::ranges::find(bucket, entry.key, &Entry::key); same != bucket.end()) {
    return *same;
  }
  return *std::ranges::min_element(bucket, {}, [](const Entry& old) { return old.work; }) = entry;
}

void TranspositionTable::add(const Endgame& game, bool mover_wins, std::int64_t work) {
  if (++added_ > 2 * buckets_.size() &&
      (kGrowth + 1) * buckets_.size() * sizeof(Bucket) <= max_bytes_) {
    for (const Bucket& old :
         std::exchange(buckets_, std::vector<Bucket>(kGrowth * buckets_.size()))) {
      for (const Entry& entry : old) {
        if (entry.work > 0) find_or_replace(entry);
      }
    }
  }
  Entry& entry = find_or_replace(entry_for(game));
  entry.work = std::max<std::uint32_t>(entry.work, std::bit_width(std::uint64_t(work) | 1));
  (mover_wins ? entry.wins_from : entry.loses_up_to) = static_cast<std::int16_t>(game.spare);
}

}  // namespace otrera
