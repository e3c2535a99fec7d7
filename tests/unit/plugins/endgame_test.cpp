#include <doctest/doctest.h>

#include <amazons/fen.hpp>
#include <amazons/legality.hpp>
#include <map>

#include "endgame/separated.hpp"
#include "endgame/solver.hpp"
#include "plugins/exhaustive.hpp"
#include "plugins/positions.hpp"

namespace otrera {
namespace {

std::optional<Solution> solve_fully(const Position& position, std::size_t table_bytes = 1 << 24) {
  return solve(position, {table_bytes, [](std::int64_t) { return false; }});
}

void check_proof(Position position, std::size_t table_bytes) {
  INFO(to_fen(position));
  Exhaustive truth;
  const bool wins = truth.mover_wins(position);
  Filler filler;
  if (const auto count = count_separated(position, filler, 1000)) {
    if (count->mover.at_least > count->other.at_most) REQUIRE(wins);
    if (count->other.at_least >= count->mover.at_most) REQUIRE_FALSE(wins);
  }
  const auto proof = solve_fully(position, table_bytes);
  REQUIRE(proof);
  REQUIRE(proof->mover_wins == wins);
  REQUIRE(proof->move.has_value() == wins);
  if (!wins) return;
  REQUIRE_FALSE(why_illegal(position, *proof->move));
  position.play(*proof->move);
  REQUIRE_FALSE(truth.mover_wins(position));
}

TEST_CASE("proofs agree with an exhaustive search") {
  amazons::Random random(1);
  for (int i = 0; i < 4000; ++i) {
    const Contents contents{between(1, 4, random), between(1, 4, random), between(2, 8, random)};
    const int width = between(4, 6, random);
    check_proof(scattered(width, between(4, 5, random), contents, random), i % 2 << 24);
  }
}

TEST_CASE("so do those of fights large enough for a shortlist of moves") {
  amazons::Random random(2);
  for (int i = 0; i < 20; ++i) {
    const Contents contents{between(1, 2, random), between(1, 2, random), between(9, 10, random)};
    check_proof(scattered(4, 4, contents, random), i % 2 << 24);
  }
}

TEST_CASE("so do those of positions that are their own mirror image") {
  amazons::Random random(5);
  for (int i = 0; i < 300; ++i) {
    const Position half = scattered(2, 4, {1, 1, between(2, 4, random)}, random);
    Position position(4, 4, half.to_move());
    for (int y = 0; y < 4; ++y) {
      for (int x = 0; x < 2; ++x) {
        position.set({x, y}, half.at({x, y}));
        position.set({3 - x, i % 2 == 0 ? y : 3 - y}, half.at({x, y}));
      }
    }
    check_proof(position, 1 << 24);
  }
}

SmallBoard whole_board(const Position& position) {
  std::vector<GridIndex> squares;
  for (int y = 0; y < position.height(); ++y) {
    for (int x = 0; x < position.width(); ++x) squares.push_back(index_of({x, y}));
  }
  return SmallBoard(squares);
}

// It knows no bounds, and so can check them on larger games than the plain rules can.
class PlainSearch {
 public:
  explicit PlainSearch(const SmallBoard& board) : board_(board) {}

  bool mover_wins(const Endgame& game) {
    const auto [known, is_new] =
        results_.try_emplace({game.mover, game.other, game.empty, game.spare}, false);
    if (is_new) {
      known->second = find_move(board_, game, [&](SmallMove move) {
                        return !mover_wins(after(game, move));
                      }).has_value();
    }
    return known->second;
  }

 private:
  const SmallBoard& board_;
  std::map<std::tuple<SquareSet, SquareSet, SquareSet, int>, bool> results_;
};

// A fault here would give the same wrong proof in every run, so no second run could find it.
TEST_CASE("counting is right at the fewest spare moves for which it decides a crowded game") {
  amazons::Random random(7);
  int with_two_steps = 0;
  for (int i = 0; i < 400; ++i) {
    const Contents contents{between(1, 5, random), between(1, 5, random), between(5, 7, random)};
    const Position position = scattered(between(4, 5, random), 4, contents, random);
    INFO(to_fen(position));
    const SmallBoard board = whole_board(position);
    Filler filler;
    Bounds bounds(board, filler);
    PlainSearch truth(board);
    Endgame game = endgame_of(board, position);
    const SquareSet their_area = board.flood(game.other, game.empty);
    for (game.spare = -20; !bounds.mover_wins(game);) ++game.spare;
    REQUIRE(truth.mover_wins(game));
    with_two_steps +=
        popcount(their_area) - game.spare - popcount(game.empty & ~their_area) >= 3 ? 1 : 0;
    for (game.spare = 20; !bounds.mover_loses(game);) --game.spare;
    REQUIRE_FALSE(truth.mover_wins(game));
  }
  CHECK(with_two_steps > 40);
}

float wild_lead(const Position& position) {
  return static_cast<float>(std::hash<std::string>()(to_fen(position)) % 5) - 2;
}

float no_lead(const Position&) { return 0; }

std::vector<Move> moves_in_order(const Position& position, const Guide& guide) {
  const SmallBoard board = whole_board(position);
  const Endgame game = endgame_of(board, position);
  Filler filler;
  Bounds bounds(board, filler);
  MoveList list;
  REQUIRE_FALSE(list.fill(bounds, game, {}));
  Guesses(
      board, position, guide, [] {}, Lookahead(bounds, [](std::size_t) {}))
      .reorder(game, list.shortlist(board, game, {}));
  std::vector<Move> ordered;
  for (std::size_t i = 0; i < list.size(); ++i)
    ordered.push_back(full_move(board, list.at(i).move));
  return ordered;
}

TEST_CASE("the move that a search favours is tried first, and no other is lost") {
  const Position start = amazons::parse_fen("1q2q1/q4q/6/Q4Q/1Q2Q1 w");
  const Move favoured = amazons::parse_move("a2-b3/a3").value();
  const auto search = [&](const Position&, int, const Poll&) {
    return std::vector{Guide::GoodMove{favoured, 2}};
  };
  const std::vector<Move> ordered = moves_in_order(start, {no_lead, search});
  CHECK(ordered.front() == favoured);
  CHECK(std::ranges::is_permutation(ordered, start.legal_moves()));
}

TEST_CASE("looking ahead brings one move to the front, and leaves the others in their order") {
  amazons::Random random(7);
  int changed = 0;
  for (int i = 0; i < 6; ++i) {
    const Position position = scattered(5, 5, {3, 3, 19}, random);
    std::vector<Move> plain = moves_in_order(position, {no_lead});
    std::vector<Move> ahead = moves_in_order(position, {.lead = no_lead, .looks_ahead = true});
    const Move first = ahead.front();
    changed += first == plain.front() ? 0 : 1;
    std::erase(plain, first);
    std::erase(ahead, first);
    CHECK(ahead == plain);
  }
  CHECK(changed >= 2);
}

TEST_CASE("looking ahead tells a small proof from a large one, and stops at its limit") {
  constexpr float kNoLimit = std::numeric_limits<float>::infinity();
  std::size_t nodes = 0;
  const auto cost_of = [&](const char* fen, float limit) {
    const Position position = amazons::parse_fen(fen);
    const SmallBoard board = whole_board(position);
    Filler filler;
    Bounds bounds(board, filler);
    nodes = 0;
    return Lookahead(bounds, [&](std::size_t more) { nodes += more; })
        .proof_cost(endgame_of(board, position), 4, limit,
                    [](const Endgame&, const Candidate& answer) {
                      return static_cast<float>(answer.proof_cost);
                    });
  };
  const float cornered = cost_of("q1Q2/1*Q2/1Q3/5/4Q b", kNoLimit);
  const char* const open = "2Q2/1*Q2/1Q3/3q1/4Q b";
  const float free = cost_of(open, kNoLimit);
  const std::size_t all_nodes = nodes;
  CHECK(cornered < free);
  CHECK(cost_of(open, free + 1) == free);
  CHECK(cost_of(open, cornered) == kNoLimit);
  CHECK(nodes < all_nodes / 2);
}

TEST_CASE("threads, wild guesses and other hashes change no result") {
  amazons::Random random(6);
  int shared = 0;
  for (int i = 0; i < 20; ++i) {
    Position position = scattered(5, 4, {2, 3, 13}, random);
    INFO(to_fen(position));
    std::int64_t nodes = 0;
    const SolverOptions options{
        .table_bytes = std::size_t{1} << (i % 2 == 0 ? 16 : 24),
        .should_stop = [&](std::int64_t more) { return (nodes += more) < 0; },
        .guides = {Guide{.lead = wild_lead, .looks_ahead = true}, Guide(), Guide{wild_lead}},
        .salt = random.next()};
    const Solution proof = solve(position, options).value();
    shared += nodes > 40'000 ? 1 : 0;
    REQUIRE(proof.mover_wins == solve_fully(position).value().mover_wins);
    if (!proof.mover_wins) continue;
    position.play(proof.move.value());
    REQUIRE_FALSE(solve_fully(position).value().mover_wins);
  }
  CHECK(shared >= 5);
}

TEST_CASE("small boards have their known winners") {
  CHECK_FALSE(solve_fully(amazons::parse_fen("1qq1/q2q/Q2Q/1QQ1 w")).value().mover_wins);
  CHECK(solve_fully(amazons::parse_fen("1q1q1/q3q/Q3Q/1Q1Q1 w")).value().mover_wins);
}

TEST_CASE("a stopped search proves nothing") {
  CHECK_FALSE(solve(amazons::parse_fen("1q2q1/q4q/6/6/Q4Q/1Q2Q1 w"),
                    {1 << 20, [](std::int64_t) { return true; }}));
}

Filling fill_all(const Position& position, Filler& filler, std::int64_t effort) {
  return count_separated(position, filler, effort).value().mover;
}

TEST_CASE("regions are counted exactly, and filled without waste") {
  amazons::Random random(3);
  int defective = 0;
  for (int i = 0; i < 4000; ++i) {
    Position position = scattered(6, 5, {between(1, 2, random), 0, between(3, 10, random)}, random);
    if (position.to_move() == Side::black) continue;
    INFO(to_fen(position));
    const int truth = Exhaustive().longest_run(position);
    Filler hurried;
    const Filling bounds = fill_all(position, hurried, 20);
    REQUIRE(bounds.at_least <= truth);
    REQUIRE(bounds.at_most >= truth);
    defective += bounds.at_most > truth ? 1 : 0;
    Filler filler;
    for (int left = truth; left > 0; --left) {
      const Filling filling = fill_all(position, filler, 1'000'000);
      REQUIRE(filling.at_least == left);
      REQUIRE(filling.at_most == left);
      REQUIRE_FALSE(why_illegal(position, filling.first.value()));
      position = Exhaustive::moved_again(position, *filling.first);
    }
  }
  CHECK(defective > 20);
}

TEST_CASE("a large region is filled to its last square") {
  amazons::Random random(4);
  Position position = scattered(16, 16, {3, 0, 215}, random);
  position = amazons::parse_fen(to_fen(position).substr(0, to_fen(position).size() - 1) + "w");
  Filler filler;
  const int squares = fill_all(position, filler, 0).at_most;
  int moves = 0;
  for (; position.has_move(); ++moves) {
    position = Exhaustive::moved_again(position, fill_all(position, filler, 100'000).first.value());
  }
  CHECK(moves == squares);
}

}  // namespace
}  // namespace otrera
