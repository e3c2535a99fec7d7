// A graph's features and edges, in the form that a tape sums.
#pragma once

#include "training/tape.hpp"

namespace otrera {

struct GraphLists {
  void fill_from(const Graph& graph, bool with_lines);

  // For each square.
  Lists square_features;
  Lists nearest_amazons;
  Lists neighbours;
  Lists lines_through;

  // For each line of open squares.
  Lists lines;

  // For each amazon.
  Lists amazon_features;
  Lists claims;
  Lists side;
  Lists adjacent_squares;
  Lists squares_in_reach;
  Lists controlled_squares;

  // For the whole position.
  Lists all_squares;
  Lists mover_amazons;
  Lists other_amazons;
  Lists board_features;
};

}  // namespace otrera
