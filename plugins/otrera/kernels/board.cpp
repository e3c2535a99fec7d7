#include "kernels/board.hpp"

#include <utility>

namespace otrera {

int count_amazons(const Position& position, Side side) {
  int count = 0;
  position.for_each_amazon(side, [&](Square) { ++count; });
  return count;
}

Board::Board(Position position) : position_(std::move(position)) {
  for (int y = 0; y < height(); ++y) {
    for (int x = 0; x < width(); ++x) {
      if (position_.at({x, y}) != amazons::Cell::empty) continue;
      flip(open_, {x, y});
      ++empty_squares_;
    }
  }
  for (const Side side : {Side::white, Side::black})
    position_.for_each_amazon(side, [&](Square at) { flip(amazons_[index_of(side)], at); });
}

}  // namespace otrera
