// The solver's table of proven endgames. More spare moves never hurt, so an entry stores the number
// from which the mover wins, and the number up to which it loses.
#pragma once

#include <array>
#include <atomic>
#include <iosfwd>
#include <limits>
#include <optional>
#include <vector>

#include "endgame/bounds.hpp"

namespace otrera {

// Threads may share one, but `grow`, `read` and `write` need it to themselves.
class TranspositionTable {
 public:
  // It starts with this many buckets, a power of two. Each takes 64 bytes.
  TranspositionTable(std::size_t max_bytes, std::uint64_t salt, std::size_t buckets = 1024)
      : max_bytes_(max_bytes), salt_(salt), buckets_(buckets) {}

  // It stands for a game with any number of spare moves.
  struct Key {
    std::uint64_t hash;
    // Games with the same `hash` also share this about once in 2,000 times.
    std::uint32_t bucket_hash;
  };

  std::uint64_t salt() const { return salt_; }
  Key key_of(const Endgame& game) const;
  std::optional<bool> mover_wins(Key key, int spare) const;

  // Starts loading the game's bucket into the cache, for a call of `mover_wins` soon after.
  void prefetch(Key key) const { __builtin_prefetch(&buckets_[bucket_of(key.bucket_hash)]); }

  // `work` is the number of nodes that the proof took. A full bucket drops its cheapest proof.
  void add(Key key, int spare, bool mover_wins, std::int64_t work);

  // It starts small, because most proofs are small and clearing memory takes time.
  bool should_grow_after(std::int64_t added) const;
  void grow();  // Only if it should.

  // Of the proofs that took much work, in this machine's byte order.
  void write(std::ostream& out) const;
  // Returns how many there were.
  std::int64_t read(std::istream& in);

 private:
  struct Facts {
    std::uint32_t bucket_hash : 26 = 0;
    std::uint32_t work : 6 = 0;  // The bit width of the proof's node count.
    std::int16_t wins_from = std::numeric_limits<std::int16_t>::max();
    std::int16_t loses_up_to = std::numeric_limits<std::int16_t>::min();
  };
  struct Entry {
    std::uint64_t hash = 0;
    Facts facts = {};
  };

  // The hash is stored mixed with the facts. If two threads write at once, it then matches no game.
  class Slot {
   public:
    Entry load() const;
    void store(const Entry& entry);

   private:
    std::atomic<std::uint64_t> mixed_hash_ = 0;
    std::atomic<std::uint64_t> facts_ = 0;
  };
  struct alignas(64) Bucket : std::array<Slot, 4> {};  // One cache line.

  std::size_t bucket_of(std::uint32_t hash) const { return hash & (buckets_.size() - 1); }
  std::size_t room_for_buckets() const;
  void merge(Entry entry);

  std::size_t max_bytes_;
  std::uint64_t salt_;
  std::vector<Bucket> buckets_;
};

}  // namespace otrera
