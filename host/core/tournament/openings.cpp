#include "core/tournament/openings.hpp"

#include <amazons/random.hpp>

namespace amazons::host {

namespace {

constexpr std::uint64_t kForOpenings = 1;
constexpr std::uint64_t kForPlayers = 2;
constexpr int kTriesForEachPly = 50;

std::optional<Move> move_that_leaves_a_reply(Position& position, Random& random) {
  for (int tries = 0; tries < kTriesForEachPly && position.has_move(); ++tries) {
    const Move move = random_move(position, random);
    position.play(move);
    const bool goes_on = position.has_move();
    position.undo(move);
    if (goes_on) return move;
  }
  return std::nullopt;
}

}  // namespace

Game opening_of(const Plan& plan, std::size_t number) {
  if (!plan.openings.empty()) return plan.openings[number % plan.openings.size()];
  Random random(derive_seed(derive_seed(plan.seed, kForOpenings), number));
  Game game = plan.board;
  for (std::size_t ply = 0; ply < plan.random_plies; ++ply) {
    Position position = game.position();
    const auto move = move_that_leaves_a_reply(position, random);
    if (!move) break;
    game.play(*move);
  }
  return game;
}

std::uint64_t seed_of(const Plan& plan, std::size_t game, Side side) {
  return derive_seed(
      derive_seed(plan.seed, kForPlayers),
      2 * plan.format->seed_number(plan.size(), game) + static_cast<std::size_t>(side));
}

}  // namespace amazons::host
