#include <doctest/doctest.h>

#include <amazons/fen.hpp>
#include <amazons/legality.hpp>

#include "search/pv_lines.hpp"
#include "search/search_worker.hpp"

namespace otrera {
namespace {

void check_legal(Position position, const std::vector<Move>& line) {
  for (const Move move : line) {
    REQUIRE_FALSE(why_illegal(position, move));
    position.play(move);
  }
}

TEST_CASE("a tree keeps what it knows when it is pruned, and when a move is made") {
  Position position = amazons::parse_fen("1q2q1/q4q/6/6/Q4Q/1Q2Q1 w");
  Tree tree(200'000);
  SearchWorker worker(position, tree, best_nets(kind_of(position)), kLongSearch);
  worker.start_from(position, 1);
  int playouts = 0;
  for (int round = 0; round < 3; ++round) {
    for (; !tree.is_full(); ++playouts) worker.run_playout();
    const PvLine before = best_lines(tree, 1, kLongSearch).at(0);
    tree.keep_subtree(tree.root());
    CHECK_FALSE(tree.is_full());
    CHECK(best_lines(tree, 1, kLongSearch).at(0).moves.front() == before.moves.front());
    worker.run_playout();
    CHECK(tree.root().visits == ++playouts);
  }
  for (const PvLine& line : best_lines(tree, 5, kLongSearch)) check_legal(position, line.moves);

  const PvLine best = best_lines(tree, 1, kLongSearch).at(0);
  tree.keep_subtree(*tree.find(tree.root(), best.moves.at(0)));
  CHECK(best_lines(tree, 1, kLongSearch).at(0).moves.front() == best.moves.at(1));
}

}  // namespace
}  // namespace otrera
