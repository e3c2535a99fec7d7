#include <doctest/doctest.h>

#include <amazons/fen.hpp>
#include <amazons/notation.hpp>
#include <thread>

#include "plugins/positions.hpp"
#include "search/pv_lines.hpp"
#include "search/search_worker.hpp"

namespace otrera {
namespace {

Move move_of(const char* text) { return amazons::parse_move(text).value(); }

TEST_CASE("a move's bonus follows its surprises, is its side's alone, and fades") {
  const Board board(amazons::parse_fen("1q2q1/q4q/6/6/Q4Q/1Q2Q1 w"));
  const Board other_side(amazons::parse_fen("1q2q1/q4q/6/6/Q4Q/1Q2Q1 b"));
  const Move good = step_of(move_of("b1-b4/d4"));
  const Move bad = move_of("e1-e3/c3");
  History history;
  history.learn(board, kNoMove, good, 0.5F);
  history.learn(board, kNoMove, bad, -0.5F);
  const float bonus = history.bonus(board, kNoMove, good);
  CHECK(bonus > 0);
  CHECK(history.bonus(board, kNoMove, bad) < 0);
  CHECK(history.bonus(board, kNoMove, step_of(bad)) == 0);
  CHECK(history.bonus(other_side, kNoMove, good) == 0);

  const float after_another_move = history.bonus(board, move_of("a5-a3/b3"), good);
  CHECK(after_another_move > 0);
  CHECK(after_another_move < bonus);

  history.age();
  CHECK(history.bonus(board, kNoMove, good) > 0);
  CHECK(history.bonus(board, kNoMove, good) < bonus);
}

std::vector<Move> children_of(const Tree& tree, const Node& parent) {
  std::vector<Move> moves;
  tree.for_each_child(parent, [&](const Node& child) { moves.push_back(child.move); });
  return moves;
}

TEST_CASE("the step that the history favours is tried first") {
  const Position position = amazons::parse_fen("1q2q1/q4q/6/6/Q4Q/1Q2Q1 w");
  Tree tree(4 << 20);
  History history;
  SearchWorker worker(position, tree, best_nets(kind_of(position)), kLongSearch, &history);
  const Move poor = worker.evaluator().policy_after(position, kNoMove)[12].move;
  history.learn(position, kNoMove, poor, 20);
  for (int playout = 0; playout < 2; ++playout) worker.run_playout();
  CHECK(children_of(tree, tree.root()).at(0) == poor);
}

TEST_CASE("each step gets one node, though threads change their order between batches") {
  const Position position = amazons::parse_fen("1q2q1/q4q/6/6/Q4Q/1Q2Q1 w");
  SearchConstants exploring = kLongSearch;
  exploring.steps.exploration = 100;
  exploring.steps.inverse_temperature = 0.05F;
  Tree tree(4 << 20);
  History history;
  std::vector<Move> steps;
  list_policy_moves(position, kNoMove, steps);
  steps.erase(steps.begin());
  const auto search = [&] {
    SearchWorker worker(position, tree, best_nets(kind_of(position)), exploring, &history);
    for (std::size_t i = 0; i < 500; ++i) {
      history.learn(position, kNoMove, steps[7 * i % steps.size()], 1);
      worker.run_playout();
    }
  };
  {
    const std::jthread helper(search);
    search();
  }
  CHECK(std::ranges::is_permutation(children_of(tree, tree.root()), steps));
}

TEST_CASE("a search teaches the history to favour the step that it found best") {
  amazons::Random random(1);
  int favoured = 0;
  for (int i = 0; i < 20; ++i) {
    const Position position = scattered(8, 8, {4, 4, 46}, random);
    Tree tree(4 << 20);
    History history;
    SearchWorker worker(position, tree, best_nets(kind_of(position)), kLongSearch, &history);
    worker.start_from(position, 1);
    for (int playout = 0; playout < 500; ++playout) worker.run_playout();
    const Move best = best_lines(tree, 1, kLongSearch).at(0).moves.front();
    favoured += history.bonus(position, kNoMove, step_of(best)) > 0 ? 1 : 0;
  }
  CHECK(favoured >= 15);
}

}  // namespace
}  // namespace otrera
