// What a tree has to say: the best moves, each with the play expected after it.
#pragma once

#include "search/tree.hpp"

namespace otrera {

struct Line {
  std::vector<Move> moves;
  Forecast forecast;
  float share;  // Of all visits.
};

// The best first. There are none before the second walk.
std::vector<Line> best_lines(const Tree& tree, std::size_t most);

}  // namespace otrera
