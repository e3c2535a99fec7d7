#pragma once

#include <amazons/random.hpp>

namespace otrera {

struct Contents {
  int white;
  int black;
  int empty;
};

// A random position with these contents. Every other square holds an arrow.
inline amazons::Position scattered(int width, int height, Contents contents,
                                   amazons::Random& random) {
  using amazons::Cell;
  std::vector<Cell> cells(contents.white, Cell::white);
  cells.insert(cells.end(), contents.black, Cell::black);
  cells.insert(cells.end(), contents.empty, Cell::empty);
  cells.resize(static_cast<std::size_t>(width) * height, Cell::arrow);
  random.shuffle(cells);
  return {width, height, random.below(2) == 0 ? amazons::Side::white : amazons::Side::black,
          reinterpret_cast<const std::uint8_t*>(cells.data())};
}

inline int between(int least, int most, amazons::Random& random) {
  return least + static_cast<int>(random.below(most - least + 1));
}

}  // namespace otrera
