#include "training/openings.hpp"

#include <algorithm>
#include <amazons/fen.hpp>
#include <utility>

namespace otrera {

namespace {

using amazons::Cell;
using amazons::Random;

struct BoardRange {
  std::size_t least_side;
  std::size_t largest_side;
  std::size_t least_amazons;
  std::size_t most_amazons;
};
constexpr BoardRange kLargeBoards{5, 13, 1, 8};  // The nets generalise to twice as many amazons.
constexpr BoardRange kMiddleBoards{6, 10, 4, 8};
// Games on these two are cheap, and help the solver.
constexpr BoardRange kSmallBoards{4, 7, 2, 5};
constexpr BoardRange kPackedBoards{4, 7, 4, 10};

Position random_board(BoardRange range, Random& random) {
  const auto between = [&](std::size_t least, std::size_t most) {
    return least + random.below(most - least + 1);
  };
  const auto width = static_cast<int>(between(range.least_side, range.largest_side));
  Position board(width, static_cast<int>(between(range.least_side, range.largest_side)));
  std::vector<Square> squares;
  for (int y = 0; y < board.height(); ++y) {
    for (int x = 0; x < board.width(); ++x) squares.emplace_back(x, y);
  }
  random.shuffle(squares);
  const std::size_t white =
      between(range.least_amazons, std::min(range.most_amazons, squares.size() * 2 / 7));
  const std::size_t black = random.below(4) == 0 ? 1 + random.below(white) : white;
  // People seldom scatter the amazons: they put each side's along the edges of its own half.
  const auto is_home = [&](Square at) {
    return 2 * at.y + 1 < board.height() && (at.y == 0 || at.x == 0 || at.x + 1 == width);
  };
  if (random.below(4) != 0 &&
      std::cmp_greater_equal(std::ranges::count_if(squares, is_home), white)) {
    std::ranges::stable_partition(squares, is_home);
    if (random.below(2) == 0)
      std::ranges::stable_partition(squares, [](Square at) { return at.y == 0; });
    for (const Square at : std::span(squares).first(white)) {
      board.set(at, Cell::white);
      board.set({width - 1 - at.x, board.height() - 1 - at.y}, Cell::black);
    }
    return board;
  }
  for (std::size_t i = 0; i < white + black; ++i) {
    board.set(squares[i], i < white ? Cell::white : Cell::black);
  }
  return board;
}

Position roomy_start(Random& random) {
  if (random.below(5) == 0) return random_board(kLargeBoards, random);
  return random.below(5) < 3 ? amazons::standard_start()
                             : amazons::parse_fen("2q2q2/8/q6q/8/8/Q6Q/8/2Q2Q2 w");
}

Position crowded_start(Random& random) {
  if (random.below(5) < 3) return random_board(kMiddleBoards, random);
  return random_board(random.below(4) == 0 ? kPackedBoards : kSmallBoards, random);
}

}  // namespace

Position random_opening(BoardKind kind, Random& random) {
  const auto start = kind == BoardKind::crowded ? crowded_start : roomy_start;
  Position position = start(random);
  while (kind_of(position) != kind) position = start(random);
  for (std::size_t plies = random.below(5); plies > 0 && position.has_move(); --plies)
    position.play(random_move(position, random));
  return position;
}

}  // namespace otrera
