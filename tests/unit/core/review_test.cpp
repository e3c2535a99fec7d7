#include "core/records/formats/pgn.hpp"
#include "core/review/game_review.hpp"
#include "core/review/review_record.hpp"
#include "support/checks.hpp"
#include "support/records.hpp"
#include "support/samples.hpp"

namespace amazons::test {
namespace {

using namespace host;

TEST_CASE("a move is judged by how far the winning chances fall") {
  const Move best{{0, 0}, {0, 1}, {0, 0}};
  const Move played{{0, 0}, {1, 1}, {0, 0}};
  const auto judged = [&](Score before, Score after_for_mover) {
    return judge_move({best, before}, played, {.score = reversed(after_for_mover)});
  };
  CHECK_FALSE(judged({100}, {50}));
  CHECK(judged({100}, {-50}) == Judgement::inaccuracy);
  CHECK(judged({100}, {-200}) == Judgement::mistake);
  CHECK(judged({100}, {-500}) == Judgement::blunder);
  CHECK(judged({3, true}, {-3, true}) == Judgement::blunder);
  CHECK_FALSE(judged({3000}, {2000}));
  CHECK(judged({-200}, {-5, true}) == Judgement::mistake);
  CHECK(judged({-3000}, {-5, true}) == Judgement::inaccuracy);
  CHECK_FALSE(judged({-9, true}, {-5, true}));
  CHECK_FALSE(judge_move({best, Score{100}}, best, {.score = Score{900}}));
  CHECK_FALSE(judge_move({best}, played, {.score = Score{900}}));
}

Game game_of(std::string_view fen, std::initializer_list<std::string_view> moves) {
  Game game(parse_fen(fen));
  for (const std::string_view move : moves) game.play_checked(move);
  return game;
}

TEST_CASE("a review asks about each position that has a move, and scores a move for its side") {
  GameReview review(game_of("Q2q w", {"a1-b1/a1", "d1-c1/d1"}));
  review.add({move_of("a1-b1/c1"), Score{2, true}});
  CHECK(review.moves().empty());
  CHECK(to_fen(review.next_position().position()) == "*Q1q b");
  review.add({move_of("d1-c1/d1"), Score{1, true}});
  REQUIRE(review.done());
  const auto moves = review.moves();
  REQUIRE(moves.size() == 2);
  CHECK(moves[0].score == Score{-1, true});
  CHECK(moves[0].judgement == Judgement::blunder);
  CHECK(moves[1].side == Side::black);
  CHECK_FALSE(moves[1].judgement);
}

TEST_CASE("a review keeps the answers that another game shares") {
  GameReview review(game_of("Q5q w", {"a1-b1/a1", "g1-f1/g1"}));
  while (!review.done()) review.add({.score = Score{1}});
  review.follow(game_of("Q5q w", {"a1-b1/a1", "g1-e1/g1"}));
  CHECK(review.answers().size() == 2);
  CHECK(review.follow(game_of("Q4q w", {})));
  CHECK(review.answers().empty());
}

TEST_CASE("a tag overrides which moves are the opening") {
  GameRecord record = only_game("Q5q w a1-b1/a1 g1-f1/g1 {0.100s}");
  GameReview review(record);
  while (!review.done()) review.add({.score = Score{1}});
  CHECK_FALSE(review.moves()[0].is_chosen);
  record.tags.push_back({std::string(kOpeningMovesTag), "0"});
  review.follow(record);
  CHECK(review.moves()[0].is_chosen);
  record.tags.back().value = "2";
  review.follow(record);
  CHECK_FALSE(review.moves()[1].is_chosen);
}

TEST_CASE("a review is added to what a record has, and only once") {
  GameRecord record = only_game("Q5q w a1-b1/a1 {+9.00 0.100s hm} (1. a1-c1/a1) g1-f1/g1!");
  GameReview review(record);
  review.add({move_of("a1-d1/e1"), Score{100}});
  review.add({move_of("g1-d1/c1"), Score{500}});
  review.add({.score = Score{0}});
  const auto go_on = [](const Game& game, std::size_t length) {
    return length < 2 ? std::optional(game.position().legal_moves().at(0)) : std::nullopt;
  };
  for (const std::size_t changed : {1, 0}) {
    CHECK(add_review(record.tree, review, go_on) == changed);
    CHECK(replace_all(to_pgn(record), "\n", " ") ==
          Holding{"1. a1-b1/a1 $4 {-5.00 0.100s} {hm} (1. a1-c1/a1) (1. a1-d1/e1 {+1.00} g1-f1/g1) "
                  "1... g1-f1/g1 $1 {+0.00} (1... g1-d1/c1 {+5.00}) *"});
  }
}

}  // namespace
}  // namespace amazons::test
