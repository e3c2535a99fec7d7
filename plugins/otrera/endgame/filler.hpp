// Counts the moves that one side can make in a region of its own. That may be fewer than its empty
// squares: in a defective region, every order of filling cuts some squares off.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "endgame/grid.hpp"

namespace otrera {

struct Filling {
  int at_least = 0;                          // A sequence of this many moves was found.
  int at_most = 0;                           // No sequence is longer than this.
  std::optional<Move> first = std::nullopt;  // The first move of the sequence found.
};

class Filler {
 public:
  // `blockers` are amazons that must shoot back at the square they leave, so that an enemy cannot
  // follow. `effort` limits the squares looked at. If it is enough, `at_least` equals `at_most`.
  Filling fill(const Region& region, std::span<const GridIndex> blockers, std::int64_t effort);

  // A sequence of this many moves, which `fill` must have found to be possible.
  std::vector<Move> sequence(const Region& region, std::span<const GridIndex> blockers, int moves);

 private:
  struct FillMove {
    std::uint16_t amazon;  // An index into amazons_.
    std::uint16_t to;
    std::uint16_t arrow;
    std::int16_t cost;
  };

  struct Entry {
    std::uint64_t key = 0;
    std::int16_t at_least = 0;
    std::int16_t at_most = 0;
    Move first = {};
  };

  void mark(const Region& region, std::span<const GridIndex> blockers, bool is_in_use);
  Entry look_up();
  Entry hash_and_count();
  void fill_greedily(Entry& entry);
  void improve(Entry& entry, int wanted);
  std::vector<FillMove> ordered_moves();
  int open_neighbours(GridIndex index) const;

  static constexpr std::size_t kTableSize = 1 << 13;

  std::vector<Entry> table_ = std::vector<Entry>(kTableSize);
  std::array<bool, kGridSize> open_{};
  std::array<bool, kGridSize> is_blocker_{};
  std::vector<GridIndex> amazons_;
  std::vector<GridIndex> visited_;
  std::int64_t effort_ = 0;
};

}  // namespace otrera
