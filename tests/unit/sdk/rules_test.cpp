#include <algorithm>
#include <amazons/fen.hpp>
#include <amazons/legality.hpp>
#include <cstring>

#include "support/checks.hpp"
#include "support/samples.hpp"

namespace amazons::test {
namespace {

// Asks of every square whether the way there is clear, where the real generator slides.
std::vector<Square> naive_targets(const Position& position, Square from) {
  std::vector<Square> targets;
  for (int y = 0; y < position.height(); ++y) {
    for (int x = 0; x < position.width(); ++x) {
      const int dx = x - from.x;
      const int dy = y - from.y;
      const int length = std::max(std::abs(dx), std::abs(dy));
      bool clear = length > 0 && (dx == 0 || dy == 0 || std::abs(dx) == std::abs(dy));
      for (int i = 1; clear && i <= length; ++i) {
        clear = position.at({from.x + dx / length * i, from.y + dy / length * i}) == Cell::empty;
      }
      if (clear) targets.emplace_back(x, y);
    }
  }
  return targets;
}

std::vector<Move> naive_moves(const Position& position) {
  std::vector<Move> moves;
  for (int i = 0; i < position.width() * position.height(); ++i) {
    const Square from(i % position.width(), i / position.width());
    if (position.at(from) != amazon_of(position.to_move())) continue;
    Position lifted = position;
    lifted.set(from, Cell::empty);
    for (const Square to : naive_targets(lifted, from)) {
      for (const Square arrow : naive_targets(lifted, to)) moves.push_back({from, to, arrow});
    }
  }
  return moves;
}

std::vector<std::uint64_t> sorted_keys(const std::vector<Move>& moves) {
  std::vector<std::uint64_t> keys(moves.size());
  for (std::size_t i = 0; i < moves.size(); ++i) std::memcpy(&keys[i], &moves[i], sizeof(Move));
  std::sort(keys.begin(), keys.end());
  return keys;
}

std::uint64_t perft_of(std::string_view board, int depth) {
  Position position = host::named_start(board).value();
  return perft(position, depth);
}

TEST_CASE("perft gives the known counts") {
  CHECK(perft_of("10x10", 0) == 1);
  CHECK(perft_of("10x10", 1) == 2176);
  CHECK(perft_of("10x10", 2) == 4307152);
  CHECK(perft_of("8x8", 1) == 1232);
  CHECK(perft_of("8x8", 2) == 1331198);
  CHECK(perft_of("6x6", 1) == 544);
  CHECK(perft_of("6x6", 2) == 238532);
  CHECK(perft_of("6x6", 3) == 91074224);
}

TEST_CASE("the moves are those of a naive generator, on any rectangle") {
  Random random(1);
  std::vector<Position> positions;
  for (int i = 0; i < 300; ++i) positions.push_back(sample_position(random, i < 280 ? 9 : 52));
  for (const int width : {1, 52}) {
    for (const int height : {1, 52}) positions.push_back(sample_position(random, width, height));
  }
  for (const Position& position : positions) {
    INFO(to_fen(position));
    const auto expected = naive_moves(position);
    REQUIRE(sorted_keys(position.legal_moves()) == sorted_keys(expected));
    REQUIRE(position.has_move() == !expected.empty());
  }
}

TEST_CASE("why_illegal accepts exactly the legal moves") {
  Random random(2);
  for (int i = 0; i < 60; ++i) {
    const Position position = sample_position(random, 4);
    const auto square = [](int n) { return Square(n % 5, n / 5 % 5); };
    std::vector<Move> accepted;
    for (int n = 0; n < 25 * 25 * 25; ++n) {
      const Move move{square(n), square(n / 25), square(n / 625)};
      if (!why_illegal(position, move)) accepted.push_back(move);
    }
    INFO(to_fen(position));
    REQUIRE(sorted_keys(accepted) == sorted_keys(naive_moves(position)));
  }
}

TEST_CASE("every kind of illegal move is explained") {
  const Position position = parse_fen("3q2q3/10/10/q4*3q/10/10/Q8Q/10/10/3Q2Q3 w");
  const auto cause = [&](std::string_view move) {
    return why_illegal(position, move_of(move)).value_or("legal");
  };
  CHECK(cause("d1-d7/e7") == "legal");
  CHECK(cause("d1-d7/d1") == "legal");
  CHECK(cause("d1-e1/b1") == "legal");
  CHECK(cause("d1-d7/g7") == "the arrow is blocked at f7");
  CHECK(cause("d1-d7/f7") == "the arrow is blocked at f7");
  CHECK(cause("d1-d7/d10") == "the arrow is blocked at d10");
  CHECK(cause("d1-d7/d7") == "the arrow must leave d7");
  CHECK(cause("d1-d7/e9") == "the arrow does not go in a straight line from d7 to e9");
  CHECK(cause("d1-h1/h2") == "the amazon is blocked at g1");
  CHECK(cause("d1-d1/d2") == "the amazon must leave d1");
  CHECK(cause("d1-e3/e4") == "the amazon does not go in a straight line from d1 to e3");
  CHECK(cause("e1-e2/e3") == "there is no amazon on e1");
  CHECK(cause("f7-f6/f5") == "there is no amazon on f7");
  CHECK(cause("d10-d9/d8") == "the amazon on d10 is black, and white is to move");
  CHECK(cause("k1-j1/i1") == "k1 is off the 10x10 board");
  CHECK(cause("g1-g11/g2") == "g11 is off the 10x10 board");
  CHECK(cause("g1-h1/az1") == "az1 is off the 10x10 board");
}

TEST_CASE("a move takes the amazon along, leaves an arrow and passes the turn") {
  Position position = parse_fen("2q/3/Q2 w");
  position.play(move_of("a1-b2/a1"));
  CHECK(to_fen(position) == "2q/1Q1/*2 b");
  position.play(move_of("c3-c1/b1"));
  CHECK(to_fen(position) == "3/1Q1/**q w");
}

TEST_CASE("undo retraces a whole game") {
  Random random(3);
  for (int i = 0; i < 100; ++i) {
    Position position = sample_position(random, 12);
    std::vector<std::pair<Position, Move>> trail;
    while (position.has_move()) {
      trail.emplace_back(position, random_move(position, random));
      position.play(trail.back().second);
    }
    for (; !trail.empty(); trail.pop_back()) {
      position.undo(trail.back().second);
      REQUIRE(position == trail.back().first);
    }
  }
}

TEST_CASE("cells cross the ABI with rank 1 first") {
  const Position position = parse_fen("q1*/1Q1 b");
  std::vector<std::uint8_t> cells(6);
  position.copy_cells(cells.data());
  CHECK(cells == std::vector<std::uint8_t>{0, 2, 0, 3, 0, 1});
  CHECK(Position(3, 2, Side::black, cells.data()) == position);
}

TEST_CASE("a board runs from 1x1 to 52x52") {
  for (const int size : {-1, 0, 53}) {
    CHECK_THROWS_AS(Position(size, 1), std::invalid_argument);
    CHECK_THROWS_AS(Position(1, size), std::invalid_argument);
  }
}

}  // namespace
}  // namespace amazons::test
