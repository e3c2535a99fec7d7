#include <amazons/legality.hpp>
#include <set>

#include "support/checks.hpp"
#include "support/samples.hpp"

namespace amazons::test {
namespace {

// A resumed run makes its openings and seeds anew, so none of the values here may change.
TEST_CASE("the generator gives SplitMix64's published values") {
  Random random(0);
  CHECK(random.next() == 0xe220a8397b1dcdaf);
  CHECK(random.next() == 0x6e789e6aa1b965f4);
  CHECK(random.next() == 0x06c45d188009454f);
}

TEST_CASE("bounded numbers, shuffles, derived seeds and random moves are frozen") {
  Random random(0);
  CHECK(random.below(1000) == 883);
  CHECK(random.below(std::size_t{1} << 32) == 0x6e789e6a);
  CHECK(random.below(1) == 0);
  std::vector letters{'a', 'b', 'c', 'd', 'e', 'f'};
  random.shuffle(letters);
  CHECK(std::string(letters.begin(), letters.end()) == "cdebaf");
  CHECK(derive_seed(1, 2) == 13608149317741381227U);
  CHECK(to_string(random_move(standard_start(), random)) == "g1-f2/i2");
}

TEST_CASE("random_move gives every legal move and no other") {
  const Position position = parse_fen("Q*1q/**2/1Q1Q w");  // The amazon on a3 is walled in.
  Random random(6);
  std::set<std::string> seen;
  for (int i = 0; i < 2000; ++i) {
    const Move move = random_move(position, random);
    REQUIRE(!why_illegal(position, move));
    seen.insert(to_string(move));
  }
  CHECK(seen.size() == position.legal_moves().size());
}

TEST_CASE("random_move has room for the middle of the largest board") {
  Position position(52, 52);
  position.set({26, 26}, Cell::white);
  Random random(7);
  for (int i = 0; i < 100; ++i) REQUIRE(!why_illegal(position, random_move(position, random)));
}

}  // namespace
}  // namespace amazons::test
