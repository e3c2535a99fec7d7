// How many moves one side can make in a room of its own. That may be fewer than its empty squares:
// in a defective room, every way of filling it cuts some off.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "endgame/grid.hpp"

namespace otrera {

struct Filling {
  int sure = 0;                              // There is a way to make this many moves.
  int most = 0;                              // There is none to make more.
  std::optional<Move> first = std::nullopt;  // Of that way.
};

class Filler {
 public:
  // `doors` are amazons that must shoot back when they leave, so that an enemy cannot follow.
  // `effort` bounds the squares looked at. If it is enough, `sure` equals `most`.
  Filling fill(const Region& room, std::span<const Spot> doors, std::int64_t effort);

 private:
  struct Step {
    std::uint16_t amazon;  // Its place in amazons_.
    std::uint16_t to;
    std::uint16_t arrow;
    std::int16_t cost;
  };

  struct Knowledge {
    std::uint64_t key = 0;
    std::int16_t sure = 0;
    std::int16_t most = 0;
    Move first = {};
  };

  Knowledge look_up();
  Knowledge survey();
  void plod(Knowledge& known);
  void improve(Knowledge& known, int wanted);
  std::vector<Step> steps();
  int open_neighbours(Spot spot) const;

  static constexpr std::size_t kTableSize = 1 << 13;

  std::vector<Knowledge> table_ = std::vector<Knowledge>(kTableSize);
  std::array<bool, kSpots> open_{};
  std::array<bool, kSpots> door_{};
  std::vector<Spot> amazons_;
  std::vector<Spot> visited_;
  std::int64_t effort_ = 0;
};

}  // namespace otrera
