#include "core/table/table.hpp"

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/review/game_review.hpp"
#include "support/checks.hpp"
#include "support/samples.hpp"

namespace amazons::test {
namespace {

using namespace host;
using namespace std::chrono_literals;

const Occupant kAnn{Sitter::person, "Ann"};
const Occupant kBob{Sitter::person, "Bob"};
const Occupant kGuest{Sitter::guest, "Guest"};
const Occupant kBot{Sitter::bot, "bot"};

Table table_for(const BySide<Occupant>& seated, const char* clock = nullptr) {
  GameRecord record;
  if (clock != nullptr) record.clock = {clock};
  Table table(record, seated, 0s);
  table.advance();
  return table;
}

void pass_until(Table& table, Duration time) {
  table.set_time(time);
  table.advance();
}

void play_at(Table& table, std::string_view moves) {
  while (!trim(moves).empty()) {
    table.play(move_of(take_word(moves)));
    table.advance();
  }
}

NodeId line_at(Table& table, std::string_view moves) {
  Game game(table.game().start());
  while (!trim(moves).empty()) game.play_checked(take_word(moves));
  return table.add_line(game, {"Ann", "Bob"});
}

std::string story_of(const Table& table) {
  const auto& outcome = table.outcome();
  return text_of(table.game().moves()) +
         (outcome ? fmt::format(": {} by {}", to_string(outcome->winner), name_of(outcome->reason))
                  : "");
}

TEST_CASE("a table's clock runs by the time that it is told, and its flag falls when it says") {
  Table table = table_for({kAnn, kBob}, "10+2");
  pass_until(table, 3s);
  play_at(table, "d1-d7/g7");
  CHECK(table.time_left(Side::white) == 9s);
  CHECK(table.advance() == 13s);
  pass_until(table, 13s);
  CHECK(story_of(table) == "d1-d7/g7");
  pass_until(table, 13s + 1ms);
  CHECK(story_of(table) == "d1-d7/g7: white by time");
}

TEST_CASE("a table orders a bot's move once it is ready, and forgets the order at an undo") {
  Table table = table_for({kAnn, kBot});
  play_at(table, "d1-d7/g7");
  pass_until(table, 1s);
  CHECK(!table.order());
  table.set_terms(Side::black, BotTerms{});
  table.advance();
  CHECK(table.order().value().search.movetime == 100);
  table.take_reply({.answer = {move_of("g10-g8/e8")}});
  play_at(table, "a4-a5/a6");
  pass_until(table, 2s);
  REQUIRE(table.order());
  table.undo();
  CHECK(!table.order());
  table.undo();
  play_at(table, "d1-d7/g7");
  CHECK(story_of(table) == "d1-d7/g7 g10-g8/e8");  // Its answer is known.
}

TEST_CASE("a result that is undone is not in the record, and undone moves are") {
  Table table = table_for({kAnn, kBob});
  play_at(table, "d1-d7/g7 g10-g8/e8");
  table.resign(Side::white);
  table.undo();
  CHECK(!table.record().outcome);
  table.undo();
  CHECK(table.record().length() == 1);
  CHECK(table.record().tree.size() == 2);
  table.redo();
  CHECK(story_of(table) == "d1-d7/g7 g10-g8/e8: black by resign");
}

TEST_CASE("a line is promoted one level at a time, and the game's result comes back with it") {
  Table table = table_for({kAnn, kBob});
  play_at(table, "d1-d7/g7 g10-g8/e8");
  table.resign(Side::white);
  const NodeId played = table.tree().end();
  line_at(table, "d1-d7/g7 g10-g8/e8 a4-a5/a6");
  line_at(table, "d1-d2/d3 g10-g8/e8");
  const NodeId deep = line_at(table, "d1-d2/d3 j7-j5/h3");
  table.promote(deep);
  CHECK(story_of(table) == "d1-d7/g7 g10-g8/e8: black by resign");
  table.promote(deep);
  CHECK(story_of(table) == "d1-d2/d3 j7-j5/h3");
  table.promote(played);
  CHECK(story_of(table) == "d1-d7/g7 g10-g8/e8: black by resign");
  CHECK_THROWS_AS(table.remove_line(played), Conflict);
  table.remove_line(table.tree().parent(deep));
  CHECK(table.tree().size() == 3);
}

TEST_CASE("with a guest, first moves are off the clock, and a takeback needs consent") {
  Table table = table_for({kAnn, kBob}, "10+0");
  pass_until(table, 4s);
  table.seat(Side::black, kGuest);
  pass_until(table, 100s);
  play_at(table, "d1-d7/g7");
  pass_until(table, 200s);
  play_at(table, "g10-g8/e8");
  pass_until(table, 203s);
  CHECK(table.time_left(Side::white) == 7s);
  CHECK(table.time_left(Side::black) == 10s);

  CHECK_THROWS_AS(table.undo(), Conflict);
  CHECK_THROWS_AS(table.set_mode(Mode::paused), Conflict);
  CHECK_THROWS_AS(table.play_on_from(kRoot), Conflict);
  table.make_offer(Proposal::takeback, Side::black);
  CHECK_THROWS_AS(table.answer_offer(Proposal::takeback, Side::black, true), Conflict);
  play_at(table, "a4-a5/a6");
  CHECK_THROWS_AS(table.answer_offer(Proposal::takeback, Side::white, true), Conflict);
  table.make_offer(Proposal::takeback, Side::black);
  table.answer_offer(Proposal::takeback, Side::white, true);
  CHECK(story_of(table) == "d1-d7/g7");
  table.make_offer(Proposal::takeback, Side::white);
  table.answer_offer(Proposal::takeback, Side::black, false);
  CHECK(story_of(table) == "d1-d7/g7");
}

TEST_CASE("playing on in a game that has no times makes no opening of its moves") {
  GameRecord record;
  record.add_move(move_of("d1-d7/g7"));
  Table table(record, {kAnn, kBob}, 0s);
  play_at(table, "g10-g8/e8");
  GameReview review(table.record());
  while (!review.done()) review.add({});
  CHECK(review.moves().front().is_chosen);
}

TEST_CASE("a line that was undone and played otherwise comes back with its result") {
  Table table = table_for({kAnn, kBob});
  play_at(table, "d1-d7/g7 g10-g8/e8");
  table.resign(Side::white);
  const NodeId played = table.tree().end();
  table.undo();
  table.undo();
  play_at(table, "j7-j5/h3");
  table.promote(played);
  CHECK(story_of(table) == "d1-d7/g7 g10-g8/e8: black by resign");
}

TEST_CASE("a run's opening stays one, whatever becomes the main line") {
  GameRecord record;
  for (const char* move : {"d1-d7/g7", "g10-g8/e8", "a4-a5/a6"}) record.add_move(move_of(move));
  record.tree.main_note(2).time = 5ms;
  Table table(record, {kAnn, kBob}, 0s);
  table.play_on_from(line_at(table, "d1-d7/g7 g10-g8/e8"));
  CHECK(opening_moves_of(table.record()) == 2);
  table.play_on_from(line_at(table, "d1-d7/g7 g10-g8/e8 a4-b4/c4 j7-j5/h3"));
  play_at(table, "b4-b5/b6");
  CHECK(opening_moves_of(table.record()) == 2);
}

void use_any_control(Table& table, Random& random) try {
  const std::vector<NodeId> nodes = table.tree().all_nodes();
  const NodeId node = nodes[random.below(nodes.size())];
  Game line = table.tree().game_to(node);
  if (line.position().has_move()) line.play(random_move(line.position(), random));
  const std::array<std::function<void()>, 9> controls{
      [&] { table.undo(); },
      [&] { table.redo(); },
      [&] { table.resign(table.to_move()); },
      [&] { table.add_line(line, {"Ann", "Bob"}); },
      [&] { table.promote(node); },
      [&] { table.play_on_from(node); },
      [&] { table.set_mode(random.below(4) == 0 ? Mode::paused : Mode::play); },
      [&] { table.remove_line(node); },
      [&] { table.play(table.outcome() ? Move() : random_move(table.game().position(), random)); }};
  const std::size_t choice = std::min<std::size_t>(random.below(14), controls.size() - 1);
  const std::size_t before = table.tree().size();
  controls[choice]();
  if (choice != 7) REQUIRE(table.tree().size() >= before);  // Only deleting loses a move.
} catch (const Conflict&) {  // NOLINT(bugprone-empty-catch): that control is off at present.
}

TEST_CASE("after any use of its controls, a table is the same when made anew from its record") {
  Random random(29);
  for (int round = 0; round < 60; ++round) {
    const GameRecord start{.tree = GameTree(Game(parse_fen("q2q/4/4/Q2Q w"))),
                           .clock = RecordedClock{"20+1"}};
    Table table(start, {kAnn, kBob}, 0s);
    Duration now{};
    for (int step = 0; step < 60; ++step) {
      pass_until(table, now += Milliseconds(random.below(3000)));
      use_any_control(table, random);
      table.advance();
      table.stop_turn();
      Table again(table.record(), {kAnn, kBob}, 0s, table.state());
      again.advance();
      table.advance();
      REQUIRE(story_of(again) == story_of(table));
      REQUIRE(again.mode() == table.mode());
      REQUIRE(again.end_of_undone() == table.end_of_undone());
      REQUIRE(again.can_redo() == table.can_redo());
      for (const Side side : kSides) REQUIRE(again.time_left(side) == table.time_left(side));
      REQUIRE((table.outcome() || table.game().position().has_move()));
      for (const NodeId node : table.tree().path_to(table.tree().end())) {
        REQUIRE(table.tree().first_child(table.tree().parent(node)) == node);
      }
    }
  }
}

}  // namespace
}  // namespace amazons::test
