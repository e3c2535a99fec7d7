// Uses each public name of the C++ headers. It is built against the current ones.
#include <amazons/abi.hpp>
#include <amazons/bot.hpp>
#include <amazons/fen.hpp>
#include <amazons/legality.hpp>
#include <amazons/notation.hpp>
#include <amazons/position.hpp>
#include <amazons/random.hpp>
#include <amazons/territory.hpp>
#include <stdexcept>

using namespace amazons;

#define EXPECT(condition) \
  if (!(condition)) throw std::logic_error(#condition)

static void try_the_headers() {
  Position start = standard_start();
  const Move move = *parse_move("D1-D7xG7");
  std::string_view text = "d1d7,d7g7 rest";
  EXPECT(take_move(text) == move && text == " rest");
  EXPECT(from_abi(to_abi(move)) == (Move{*parse_square("d1"), Square(3, 6), {6, 6}}));
  EXPECT(to_string(move) + to_string(move.to) + column_name(26) == "d1-d7/g7d7aa");
  EXPECT(to_string(opponent(start.to_move())) == "black" && kMaxBoardSize >= 52);
  EXPECT(parse_fen(kNamedStarts[0].fen) == start && kNamedStarts[0].name == "10x10");
  EXPECT(perft(start, 1) == 2176 && start.has_move() && !why_illegal(start, move));

  int count = 0;
  start.for_each_move([&](Move) { ++count; });
  start.for_each_amazon(Side::white, [&](Square) { ++count; });
  start.for_each_step(move.from, [&](Square) { ++count; });
  start.for_each_arrow(move.from, move.to, [&](Square) { ++count; });
  EXPECT(count == 2176 + 4 + 20 + 28);
  start.play(move);
  EXPECT(start.at(move.arrow) == Cell::arrow && why_illegal(start, move));
  start.undo(move);

  Position strip(4, 1, Side::black);
  strip.set({0, 0}, amazon_of(Side::black));
  std::uint8_t cells[4];
  strip.copy_cells(cells);
  EXPECT(to_fen(Position(strip.width(), strip.height(), Side::white, cells)) == "q3 w");
  const Territory territory(strip, Territory::Metric::king);
  EXPECT(territory.squares(Side::black) == 3 && territory.lead(Side::white) == -3);
  EXPECT(territory.owner({3, 0}) == Side::black && !strip.contains({4, 0}));
  EXPECT(Random(0).next() == 0xe220a8397b1dcdaf);
}

class Bob : public Bot {
  void new_game() override { try_the_headers(); }
  void set_option(std::string_view, std::string_view value) override { salt_ = value.size(); }

  std::optional<Move> choose_move(Turn& turn) override {
    Random random(derive_seed(turn.seed(), salt_));
    std::vector<Move> moves{random_move(turn.position(), random)};
    random.shuffle(moves);
    turn.report({.depth = 1,
                 .nodes = static_cast<std::int64_t>(turn.position().legal_moves().size()),
                 .score = static_cast<int>(random.below(100)),
                 .proven = false,
                 .line = moves,
                 .line_number = 1,
                 .text = turn.should_stop(turn.request().nodes) ? "spent" : "fresh"});
    return moves.front();
  }

  std::uint64_t salt_ = 0;
};

constexpr const char* kOptions[] = {"name Salt type string default x", nullptr};

AMAZONS_EXPORT_BOT(Bob, .name = "Bob", .author = "The tests", .description = "Plays at random",
                   .boards = nullptr, .options = kOptions)
