#include "evaluation/nets.hpp"

namespace otrera {

BoardKind kind_of(const Position& board) {
  constexpr int kMostSquares = 100;  // Larger ones are left out of the training.
  constexpr int kSquaresPerAmazonWhenRoomy = 8;
  const int amazons = count_amazons(board, Side::white) + count_amazons(board, Side::black);
  const int squares = board.width() * board.height();
  return squares <= kMostSquares && squares < kSquaresPerAmazonWhenRoomy * amazons
             ? BoardKind::crowded
             : BoardKind::roomy;
}

std::string name_of(BoardKind kind) { return kind == BoardKind::roomy ? "roomy" : "crowded"; }

const Nets& best_nets(BoardKind kind) {
  if (kind == BoardKind::roomy) {
    static const Nets roomy(weights_from_bytes(roomy_weights_file()));
    return roomy;
  }
  static const Nets crowded(weights_from_bytes(crowded_weights_file()));
  return crowded;
}

const Nets& level_nets() {
  static const Nets nets(weights_from_bytes(level_weights_file()));
  return nets;
}

}  // namespace otrera
