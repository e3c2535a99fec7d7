#include <cstring>

#include "kernels/kernels.hpp"

namespace otrera {

namespace {

// Packs the lowest bit of each of eight bytes into one byte.
std::uint64_t low_bits(std::uint64_t bytes) {
  return (bytes & 0x0101010101010101) * 0x0102040810204080 >> 56;
}

}  // namespace

Bitboards::Bitboards(const Position& position)
    : width(position.width()), height(position.height()) {
  std::array<std::uint8_t, amazons::kMaxBoardSize * amazons::kMaxBoardSize + 8> cells;
  position.copy_cells(cells.data());
  std::memset(&cells[static_cast<std::size_t>(width) * height], 0, 8);
  const std::uint64_t columns = (std::uint64_t{1} << width) - 1;
  for (int y = 0; y < height; ++y) {
    // A cell's high bit is set for an amazon, and its low bit for an arrow or Black.
    std::uint64_t low = 0;
    std::uint64_t high = 0;
    for (int x = 0; x < width; x += 8) {
      std::uint64_t eight = 0;
      std::memcpy(&eight, &cells[y * width + x], sizeof eight);
      low |= low_bits(eight) << x;
      high |= low_bits(eight >> 1) << x;
    }
    const std::uint64_t theirs = position.to_move() == Side::white ? low : ~low;
    open[y] = columns & ~low & ~high;
    mover[y] = columns & high & ~theirs;
    other[y] = columns & high & theirs;
  }
}

}  // namespace otrera
