#include "core/tournament/openings.hpp"

#include <amazons/random.hpp>

#include "core/base/errors.hpp"
#include "core/records/game_reader.hpp"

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
  return derive_seed(derive_seed(plan.seed, kForPlayers),
                     2 * game + static_cast<std::size_t>(side));
}

std::vector<Game> read_openings(const fs::path& file, const Position& default_start,
                                const NoteListener& on_note) {
  std::vector<Game> openings;
  for (GameRecord& record : read_games(
           file, {.on_note = on_note, .default_start = default_start, .wants_openings = true})) {
    if (!record.game.position().has_move()) {
      throw InputError("{}, opening {}: the game is already over. Shorten it or take it out.",
                       shown(file), openings.size() + 1);
    }
    openings.push_back(std::move(record.game));
  }
  return openings;
}

}  // namespace amazons::host
