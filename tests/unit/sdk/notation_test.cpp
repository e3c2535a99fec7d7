#include <amazons/fen.hpp>

#include "support/checks.hpp"
#include "support/samples.hpp"

namespace amazons::test {
namespace {

std::string reread(std::string_view text) {
  const auto move = parse_move(text);
  return move ? to_string(*move) : "no move";
}

std::string fen_error(std::string_view fen) {
  return message_of<std::invalid_argument>([&] { parse_fen(fen); });
}

TEST_CASE("columns run from a to az and skip no letter") {
  CHECK(to_string(Square(0, 0)) == "a1");
  CHECK(to_string(Square(8, 9)) == "i10");
  CHECK(to_string(Square(25, 0)) == "z1");
  CHECK(to_string(Square(26, 0)) == "aa1");
  CHECK(to_string(Square(51, 51)) == "az52");
  for (int i = 0; i < 52 * 52; ++i) {
    const Square square(i % 52, i / 52);
    REQUIRE(parse_square(to_string(square)) == square);
  }
  for (const char* text : {"", "a", "1", "a0", "a100", "ba1", "aaa1", "a1 ", "a-1"}) {
    INFO(std::string_view(text));
    CHECK(!parse_square(text));
  }
}

TEST_CASE("every notation in use is read") {
  for (const std::string_view text :
       {"d1-d7/g7", "d1-d7(g7)", "d1d7(g7)", "D1-D7xG7", "D1-D7XG7", "D1-D7-G7", "d1-d7,g7",
        "d1–d7,g7", "d1d7g7", "d1d7/g7", "D1 D7 G7", "d1 - d7 / g7", "d1d7,d7g7"}) {
    INFO(text);
    CHECK(reread(text) == "d1-d7/g7");
  }
}

TEST_CASE("each notation carries any move, also where x is a column") {
  Random random(4);
  for (int i = 0; i < 3000; ++i) {
    const auto square = [&] { return Square{between(random, 0, 51), between(random, 0, 51)}; };
    const Move move{square(), square(), square()};
    const std::string from = to_string(move.from);
    const std::string to = to_string(move.to);
    const std::string arrow = to_string(move.arrow);
    for (const std::string& text : {to_string(move), from + to + arrow,
                                    from + "-" + to + "x" + arrow, from + to + "," + to + arrow}) {
      REQUIRE(reread(text) == to_string(move));
    }
  }
}

TEST_CASE("what is not one move is refused") {
  for (const std::string_view text : {"", "resign", "d1", "d1-d7", "d1-d7/", "d1-d7/g", "d0-d7/g7",
                                      "d1-d7/g7x", "d1d7,d6g7", "d1-d7/g7 g10-g8/e8"}) {
    INFO(text);
    CHECK(reread(text) == "no move");
  }
}

TEST_CASE("take_move takes one move and no more") {
  std::string_view text = "d1-d7/d7 g10-g8/e8";
  CHECK(to_string(take_move(text).value()) == "d1-d7/d7");
  CHECK(text == " g10-g8/e8");
  text = "d1-d7 oops";
  CHECK(!take_move(text));
  CHECK(text == "d1-d7 oops");
}

TEST_CASE("a FEN starts at the top, and further fields are ignored") {
  const Position position = parse_fen("  q11*/Q12\tB - - 0 1\r\n");
  CHECK(position.at({0, 0}) == Cell::white);
  CHECK(position.at({0, 1}) == Cell::black);
  CHECK(position.at({12, 1}) == Cell::arrow);
  CHECK(to_fen(position) == "q11*/Q12 b");
}

TEST_CASE("any position survives its FEN") {
  Random random(5);
  for (int i = 0; i < 200; ++i) {
    const Position position = sample_position(random, 52);
    REQUIRE(parse_fen(to_fen(position)) == position);
  }
}

TEST_CASE("a bad FEN is refused with the place and the cause") {
  CHECK(fen_error("3/2/3 w") == "rank 2 has 2 squares, but rank 3 has 3");
  CHECK(fen_error("3/1K1/3 w") == Holding{"rank 2 has 'K'; use Q for white"});
  CHECK(fen_error("03 w") == Holding{"rank 1 has '0'"});
  CHECK(fen_error("3//3 w") == Holding{"rank 2 is empty"});
  CHECK(fen_error("") == Holding{"is empty"});
  CHECK(fen_error("3/3") == Holding{"the side to move"});
  CHECK(fen_error("3/3 white") == Holding{"the side to move"});
  CHECK(fen_error("52Q w") == Holding{"wider than the limit"});
  CHECK(fen_error("99999999999999999999 w") == Holding{"wider than the limit"});
  CHECK(fen_error(std::string(52, '/') + " w") == "it has 53 ranks; the limit is 52");
}

TEST_CASE("the error of a FEN never holds a control or half a character") {
  CHECK(fen_error("1♕1 w") == Holding{"rank 1 has a foreign character;"});
  CHECK(fen_error("1\x1b w") == Holding{"rank 1 has a foreign character;"});
}

}  // namespace
}  // namespace amazons::test
