// The value net's input: a graph whose nodes are the amazons and the reachable empty squares, with
// the features of each and the edges between them. All of it is from the mover's point of view, and
// is the same when the board is mirrored.
#pragma once

#include <numeric>

#include "kernels/kernels.hpp"

namespace otrera {

// The number of features. Each is the index of one row in a learned embedding table.
inline constexpr std::size_t kFeatures = 2199;

// Several lists of indices, stored end to end.
class Lists {
 public:
  void clear() { count_ = 0; }
  // Where the next list's items go. end_list is then told where they end.
  std::uint16_t* next() { return items_.data() + (count_ == 0 ? 0 : ends_[count_ - 1]); }
  void end_list(const std::uint16_t* end) { ends_[count_++] = end - items_.data(); }
  RowLists view() const { return {items_.data(), ends_.data(), count_}; }

  template <class... Items>
  void add_list(Items... items) {
    std::uint16_t* end = next();
    ((*end++ = items), ...);
    end_list(end);
  }

  void add_range(std::size_t first, std::size_t last) {
    std::iota(next(), next() + (last - first), first);
    end_list(next() + (last - first));
  }

 private:
  std::array<std::uint16_t, std::size_t{2} * kNetAmazons * kNetSquares + kBatch> items_;
  std::array<std::uint16_t, kNetSquares> ends_;
  std::size_t count_ = 0;
};

struct Graph {
  // The nets must support the position's board.
  void build(const Kernels& kernels, const Position& position);

  DistanceMap distance_map{};
  int territory_lead = 0;  // In squares reached first by queen moves.
  int contested = 0;       // Squares that both sides can reach.

  // For each square.
  Lists square_features;
  Lists nearest_amazons;
  Lists neighbours;
  Lists itself;

  // For each amazon.
  Lists amazon_features;
  Lists claim_features;  // One for each square that it claims.
  Lists side_feature;
  Lists adjacent_squares;
  Lists squares_in_reach;
  Lists controlled_squares;  // No friend is nearer to these.

  // For the whole position.
  Lists all_squares;
  Lists mover_amazons;
  Lists other_amazons;
  Lists board_features;
  Lists constant_feature;
};

}  // namespace otrera
