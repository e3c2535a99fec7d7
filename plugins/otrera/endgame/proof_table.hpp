// The endgames that have been settled. More spare moves never hurt, so one result answers for many.
#pragma once

#include <limits>

#include "endgame/bounds.hpp"

namespace otrera {

class ProofTable {
 public:
  explicit ProofTable(std::size_t most_bytes) : most_bytes_(most_bytes) {}

  std::optional<bool> mover_wins(const Endgame& game) const;

  // Makes that quicker, if it comes a little earlier.
  void prefetch(const Endgame& game) const;

  // Of two results that need one place, that with more `work` behind it stays.
  void add(const Endgame& game, bool mover_wins, std::int64_t work);

 private:
  struct Entry {
    std::uint64_t key = 0;
    std::uint32_t place : 26 = 0;  // A second hash, so that the key is all check.
    std::uint32_t work : 6 = 0;    // Its number of bits.
    std::int16_t wins_from = std::numeric_limits<std::int16_t>::max();
    std::int16_t loses_up_to = std::numeric_limits<std::int16_t>::min();
  };
  struct alignas(64) Bucket : std::array<Entry, 4> {};  // One cache line.

  static Entry entry_for(const Endgame& game);
  Entry& make_room(const Entry& entry);

  std::size_t most_bytes_;
  std::size_t added_ = 0;
  // It grows as it fills, because most proofs are small and clearing memory takes time.
  std::vector<Bucket> buckets_ = std::vector<Bucket>(64);
};

}  // namespace otrera
