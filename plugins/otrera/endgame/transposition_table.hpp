// The solver's table of proven endgames. More spare moves never hurt, so an entry stores the number
// from which the mover wins, and the number up to which it loses.
#pragma once

#include <limits>

#include "endgame/bounds.hpp"

namespace otrera {

class TranspositionTable {
 public:
  explicit TranspositionTable(std::size_t max_bytes) : max_bytes_(max_bytes) {}

  std::optional<bool> mover_wins(const Endgame& game) const;

  // Starts loading the game's bucket into the cache, for a call of `mover_wins` soon after.
  void prefetch(const Endgame& game) const;

  // `work` is the number of nodes that the proof took. A full bucket drops its cheapest proof.
  void add(const Endgame& game, bool mover_wins, std::int64_t work);

 private:
  struct Entry {
    std::uint64_t key = 0;
    // A second hash, so that every bit of the key guards against collisions.
    std::uint32_t bucket_hash : 26 = 0;
    std::uint32_t work : 6 = 0;  // The bit width of the proof's node count.
    std::int16_t wins_from = std::numeric_limits<std::int16_t>::max();
    std::int16_t loses_up_to = std::numeric_limits<std::int16_t>::min();
  };
  struct alignas(64) Bucket : std::array<Entry, 4> {};  // One cache line.

  static Entry entry_for(const Endgame& game);
  Entry& find_or_replace(const Entry& entry);

  std::size_t max_bytes_;
  std::size_t added_ = 0;
  // It grows as it fills, because most proofs are small and clearing memory takes time.
  std::vector<Bucket> buckets_ = std::vector<Bucket>(64);
};

}  // namespace otrera
