#include "core/explorer/explorer.hpp"

#include <map>

#include "support/checks.hpp"
#include "support/samples.hpp"

namespace amazons::test {
namespace {

using namespace host;

// The least FEN among a position's images, found without the explorer's keys.
std::string standard_image(const Position& position, std::optional<Move> move = std::nullopt) {
  const int width = position.width();
  const int height = position.height();
  std::string least = "~";
  for (int way = 0; way < (width == height ? 8 : 4); ++way) {
    const auto turn = [&](Square square) {
      const int x = way % 2 == 0 ? square.x : width - 1 - square.x;
      const int y = way % 4 < 2 ? square.y : height - 1 - square.y;
      return way < 4 ? Square(x, y) : Square(y, x);
    };
    Position image(width, height, position.to_move());
    for (int i = 0; i < width * height; ++i)
      image.set(turn({i % width, i / width}), position.at({i % width, i / width}));
    least = std::min(
        least,
        to_fen(image) +
            (move ? to_string(Move{turn(move->from), turn(move->to), turn(move->arrow)}) : ""));
  }
  return least;
}

TEST_CASE("the explorer counts as a search of all the games would, with mirror images merged") {
  Random random(30);
  const std::array starts{"q1q/3/Q1Q w", "q1Q/3/q1Q w", "q2q/4/Q2Q b", "1q1/3/3/1Q1 w",
                          "q2/3/1Q1 w"};
  Explorer explorer;
  std::map<std::string, std::map<std::string, std::array<std::size_t, 3>>> expected;
  std::vector<Position> positions;
  for (int i = 0; i < 300; ++i) {
    GameRecord record = GameRecord::from(parse_fen(starts[random.below(starts.size())]));
    while (record.game().position().has_move() && random.below(8) > 0)
      record.add_move(random_move(record.game().position(), random));
    std::optional<Side> winner;
    if (!record.game().position().has_move()) {
      winner = opponent(record.game().position().to_move());
    } else if (random.below(2) == 0) {
      record.outcome = {*(winner = kSides[random.below(2)]), Reason::resign};
    }
    explorer.add(record);
    Position position = record.game().start();
    for (const Move move : record.game().moves()) {
      auto& [games, white, black] =
          expected[standard_image(position)][standard_image(position, move)];
      ++games;
      if (winner) ++(winner == Side::white ? white : black);
      positions.push_back(position);
      position.play(move);
    }
  }
  explorer.finish();
  for (const Position& position : positions) {
    const auto moves = explorer.moves_in(position);
    auto& known = expected[standard_image(position)];
    REQUIRE(moves.size() == known.size());
    REQUIRE(std::ranges::is_sorted(moves, std::greater(), &ExploredMove::games));
    for (const auto& [move, games, wins] : moves)
      REQUIRE(known[standard_image(position, move)] == std::array{games, wins.white, wins.black});
  }
  CHECK(explorer.moves_in(standard_start()).empty());
}

}  // namespace
}  // namespace amazons::test
