// A position as the value net sees it: its living squares and its amazons, what is known of each,
// and which of them bear on which. All is from the mover's side, and the same in a mirror.
#pragma once

#include <numeric>

#include "kernels/kernels.hpp"

namespace otrera {

// A feature is a row of a learned table. There are this many.
inline constexpr std::size_t kFeatures = 2199;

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
  // The board must be one that the nets know.
  void describe(const Kernels& kernels, const Position& position);

  Survey survey{};
  int territory_lead = 0;  // In squares reached first by queen moves.
  int contested = 0;       // Squares that both sides can reach.

  // For each square.
  Lists square_features;
  Lists nearest_amazons;
  Lists neighbours;
  Lists itself;

  // For each amazon.
  Lists amazon_features;
  Lists claim_features;  // One for each square that it bears on.
  Lists side_feature;
  Lists squares_beside;
  Lists squares_in_reach;
  Lists squares_in_charge;  // No friend is nearer to these.

  // For the whole position.
  Lists all_squares;
  Lists mover_amazons;
  Lists other_amazons;
  Lists board_features;
  Lists constant_feature;
};

}  // namespace otrera
