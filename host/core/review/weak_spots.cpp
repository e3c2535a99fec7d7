#include "core/review/weak_spots.hpp"

#include <algorithm>
#include <amazons/territory.hpp>
#include <cmath>

#include "core/game/regions.hpp"
#include "core/ratings/elo.hpp"

namespace amazons::host {

namespace {

// On 10x10 the middle begins after move 20, and the ending after move 40.
constexpr int kPercentOfBoardForEachPhase = 20;
constexpr double kChancesOfClearWin = 0.6;
// For each move, beyond the other phases; or for each game in filling.
constexpr double kSquaresThatMatter = 0.5;

Phase phase_of(const Position& position) {
  if (walled_apart(position)) return Phase::filling;
  int arrows = 0;
  for (int y = 0; y < position.height(); ++y) {
    for (int x = 0; x < position.width(); ++x) arrows += position.at({x, y}) == Cell::arrow ? 1 : 0;
  }
  const int percent = 100 * arrows / (position.width() * position.height());
  return static_cast<Phase>(
      std::min(percent / kPercentOfBoardForEachPhase, static_cast<int>(Phase::ending)));
}

int lead_after(Position position, Move move) {
  const Side side = position.to_move();
  position.play(move);
  return Territory(position).lead(side);
}

// It may be negative, so that the engine's noise cancels in a mean. A proof counts moves and not
// squares, so beside one the territories are compared.
double squares_given_away(const Position& before, const ReviewedMove& move, Phase phase) {
  const Score best = move.best_score.value();
  const Score played = move.score.value();
  if (!best.proven && !played.proven && phase != Phase::filling)
    return (best.value - played.value) / 100.0;
  const int squares = lead_after(before, move.best.value()) - lead_after(before, move.move);
  return phase == Phase::filling ? std::max(squares, 0) : squares;
}

}  // namespace

double PhaseTotals::mean() const { return moves == 0 ? 0 : squares / static_cast<double>(moves); }

double PhaseTotals::error() const {
  if (moves < 2) return std::abs(squares);
  const auto count = static_cast<double>(moves);
  return kDeviationsFor95 *
         std::sqrt(std::max(squared - squares * mean(), 0.0) / (count - 1) / count);
}

double BadMove::fall() const {
  return winning_chances(move.best_score.value()) - winning_chances(move.score.value());
}

void WeakSpots::add(const GameRecord& record, const GameReview& review, Side side) {
  const Outcome& outcome = record.outcome.value();
  ++games_;
  losses_ += outcome.winner == side ? 0 : 1;
  forfeits_ += outcome.is_forfeit_by(side) ? 1 : 0;
  std::optional<BadMove> worst;
  std::optional<BadMove> last_while_winning;
  Position position = record.game().start();
  std::size_t number = 0;
  for (const ReviewedMove& move : review.moves()) {
    const BadMove here{record.id, ++number, position, move};
    position.play(move.move);
    if (move.side != side || !move.is_chosen || !move.best || !move.score || !move.best_score)
      continue;
    const Phase phase = phase_of(here.before);
    const double squares = squares_given_away(here.before, move, phase);
    PhaseTotals& totals = phases_.at(static_cast<std::size_t>(phase));
    ++totals.moves;
    totals.mistakes += move.judgement >= Judgement::mistake ? 1 : 0;
    totals.squares += squares;
    totals.squared += squares * squares;
    if (move.judgement && (!worst || here.fall() > worst->fall())) worst = here;
    if (move.best != move.move && winning_chances(*move.best_score) >= kChancesOfClearWin)
      last_while_winning = here;
  }
  if (worst) worst_of_games_.push_back(*worst);
  if (last_while_winning && outcome.winner != side && !outcome.is_forfeit_by(side))
    thrown_away_.push_back(*last_while_winning);
}

bool WeakSpots::is_weak(Phase phase) const {
  const PhaseTotals& own = totals(phase);
  if (phase == Phase::filling)
    return own.squares > kSquaresThatMatter * static_cast<double>(games_);
  PhaseTotals others;
  for (const Phase other : {Phase::opening, Phase::middle, Phase::ending}) {
    if (other == phase) continue;
    others.moves += totals(other).moves;
    others.squares += totals(other).squares;
    others.squared += totals(other).squared;
  }
  const double excess = own.mean() - std::max(others.mean(), 0.0);
  return excess > std::max(kSquaresThatMatter, std::hypot(own.error(), others.error()));
}

std::vector<BadMove> WeakSpots::worst_moves(std::size_t most) const {
  std::vector<BadMove> moves = worst_of_games_;
  std::ranges::stable_sort(moves, std::greater(), &BadMove::fall);
  moves.erase(moves.begin() + static_cast<std::ptrdiff_t>(std::min(most, moves.size())),
              moves.end());
  return moves;
}

}  // namespace amazons::host
