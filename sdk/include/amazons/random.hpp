// Random choices that come out the same on every machine, which <random>'s distributions do not.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "amazons/position.hpp"

namespace amazons {

// SplitMix64.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  // From 0 to count - 1, for a count from 1 to 2^32.
  std::size_t below(std::size_t count) { return (next() >> 32) * count >> 32; }

  template <class Item>
  void shuffle(std::vector<Item>& items) {
    for (std::size_t left = items.size(); left > 1; --left) {
      std::swap(items[left - 1], items[below(left)]);
    }
  }

 private:
  std::uint64_t state_;
};

// An independent seed for each `purpose`.
inline std::uint64_t derive_seed(std::uint64_t seed, std::uint64_t purpose) {
  return Random(Random(seed).next() ^ purpose).next();
}

// A random amazon that can move, then a random step, then a random arrow. Moves are not equally
// likely, but none has to be listed. The position must have a move.
inline Move random_move(const Position& position, Random& random) {
  std::vector<Square> amazons;
  amazons.reserve(4);
  position.for_each_amazon(position.to_move(), [&](Square from) { amazons.push_back(from); });
  random.shuffle(amazons);

  std::array<Square, std::size_t{4} * kMaxBoardSize> targets;  // A queen sees four lines.
  std::size_t count = 0;
  const auto add = [&](Square square) { targets[count++] = square; };
  Move move;
  for (const Square from : amazons) {
    move.from = from;
    position.for_each_step(from, add);
    if (count > 0) break;
  }
  move.to = targets[random.below(std::exchange(count, 0))];
  position.for_each_arrow(move.from, move.to, add);
  move.arrow = targets[random.below(count)];
  return move;
}

}  // namespace amazons
