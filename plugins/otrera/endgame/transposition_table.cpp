#include "endgame/transposition_table.hpp"

#include <algorithm>
#include <amazons/random.hpp>
#include <bit>
#include <istream>
#include <ostream>
#include <utility>

namespace otrera {

namespace {

constexpr std::size_t kMostBuckets = std::size_t{1} << 26;
constexpr std::uint32_t kLeastWorkWritten = 12;

}  // namespace

TranspositionTable::Entry TranspositionTable::Slot::load() const {
  const std::uint64_t facts = facts_.load(std::memory_order_relaxed);
  return {mixed_hash_.load(std::memory_order_relaxed) ^ facts, std::bit_cast<Facts>(facts)};
}

void TranspositionTable::Slot::store(const Entry& entry) {
  const auto facts = std::bit_cast<std::uint64_t>(entry.facts);
  mixed_hash_.store(entry.hash ^ facts, std::memory_order_relaxed);
  facts_.store(facts, std::memory_order_relaxed);
}

TranspositionTable::Key TranspositionTable::key_of(const Endgame& game) const {
  const std::uint64_t amazons = amazons::derive_seed(game.mover ^ salt_, game.other);
  const std::uint64_t empty = amazons::Random(game.empty + salt_).next();
  return {amazons ^ empty, static_cast<std::uint32_t>((amazons + empty) >> 38)};
}

std::optional<bool> TranspositionTable::mover_wins(Key key, int spare) const {
  for (const Slot& slot : buckets_[bucket_of(key.bucket_hash)]) {
    const auto [hash, facts] = slot.load();
    if (hash != key.hash || facts.bucket_hash != key.bucket_hash) continue;
    if (spare >= facts.wins_from) return true;
    if (spare <= facts.loses_up_to) return false;
  }
  return std::nullopt;
}

void TranspositionTable::merge(Entry entry) {
  Bucket& bucket = buckets_[bucket_of(entry.facts.bucket_hash)];
  for (Slot& slot : bucket) {
    const auto [hash, known] = slot.load();
    if (hash != entry.hash || known.bucket_hash != entry.facts.bucket_hash) continue;
    entry.facts.work = std::max<std::uint32_t>(entry.facts.work, known.work);
    entry.facts.wins_from = std::min(entry.facts.wins_from, known.wins_from);
    entry.facts.loses_up_to = std::max(entry.facts.loses_up_to, known.loses_up_to);
    slot.store(entry);
    return;
  }
  std::ranges::min_element(bucket, {}, [](const Slot& slot) -> std::uint32_t {
    return slot.load().facts.work;
  })->store(entry);
}

void TranspositionTable::add(Key key, int spare, bool mover_wins, std::int64_t work) {
  Entry entry{key.hash, {.bucket_hash = key.bucket_hash}};
  entry.facts.work = std::bit_width(std::uint64_t(work) | 1);
  (mover_wins ? entry.facts.wins_from : entry.facts.loses_up_to) = static_cast<std::int16_t>(spare);
  merge(entry);
}

// The old buckets are needed until the new ones are filled.
std::size_t TranspositionTable::room_for_buckets() const {
  const std::size_t most = max_bytes_ / sizeof(Bucket);
  return std::min(std::bit_floor(most - std::min(most, buckets_.size())), kMostBuckets);
}

bool TranspositionTable::should_grow_after(std::int64_t added) const {
  return std::cmp_greater(added, 2 * buckets_.size()) && room_for_buckets() > buckets_.size();
}

void TranspositionTable::grow() {
  const std::size_t count = std::min(4 * buckets_.size(), room_for_buckets());
  for (const Bucket& old : std::exchange(buckets_, std::vector<Bucket>(count))) {
    for (const Slot& slot : old) {
      if (const Entry entry = slot.load(); entry.facts.work > 0) merge(entry);
    }
  }
}

void TranspositionTable::write(std::ostream& out) const {
  for (const Bucket& bucket : buckets_) {
    for (const Slot& slot : bucket) {
      if (slot.load().facts.work >= kLeastWorkWritten)
        out.write(reinterpret_cast<const char*>(&slot), sizeof slot);
    }
  }
}

// A damaged slot matches no game, as if two threads had written it.
std::int64_t TranspositionTable::read(std::istream& in) {
  std::int64_t count = 0;
  for (Slot slot; in.read(reinterpret_cast<char*>(&slot), sizeof slot);) {
    if (should_grow_after(++count)) grow();
    merge(slot.load());
  }
  return count;
}

}  // namespace otrera
