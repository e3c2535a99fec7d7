#include "endgame/solver.hpp"

#include "endgame/proof_writer.hpp"
#include "endgame/separated.hpp"

namespace otrera {

namespace {

// Each question is put to the same active squares, so that one table serves them all.
class Solver {
 public:
  Solver(const Position& position, const SolverOptions& options, const RegionSplit& split,
         Filler& filler)
      : position_(position),
        options_(options),
        split_(split),
        filler_(filler),
        board_(split.fits_small_board() ? split.active_squares : std::vector<GridIndex>()),
        threads_(board_, position, options) {}

  std::optional<Solution> solve() {
    const Questions& questions = options_.questions;
    // The proof itself will show whether the checkpoint's winner is right.
    const bool is_assumed = questions.proof != nullptr && !questions.proof_from.empty() &&
                            !questions.all_moves && !questions.margin;
    std::optional<Solution> solution;
    try {
      solution = is_assumed ? as_at_checkpoint() : decide(position_, 0, 0);
      if (solution && questions.all_moves) solution->winning_moves = winning_moves(*solution);
      if (solution && questions.margin) solution->margin = margin(solution->mover_wins);
      if (solution && questions.proof != nullptr) {
        threads_.save();
        write_proof({position_, split_, board_, *solution}, options_, threads_);
        solution->is_proof_written = true;
      }
    } catch (const ProofStopped&) {
      if (is_assumed) solution.reset();
    } catch (const std::runtime_error&) {
      threads_.save();  // Such as when the proof's reader has gone.
      throw;
    }
    threads_.save();
    return solution;
  }

 private:
  // A checkpoint stands where the loser is to move.
  Solution as_at_checkpoint() const {
    const std::vector<MoveOrPass>& moves = options_.questions.proof_from;
    if (moves.size() % 2 == 0) return {false};
    return {true, moves.front() ? moves.front() : split_.spare_move};
  }

  // The position is the first one, or follows from it. The mover gets `extra` more spare moves.
  std::optional<Solution> decide(const Position& position, std::size_t depth, int extra) {
    if (!split_.fits_small_board()) return decide_by_counting(position, extra);
    Position outside = position;
    for (const GridIndex index : split_.active_squares) outside.set(square_of(index), Cell::arrow);
    const RegionSplit split = depth == 0 ? split_ : RegionSplit(outside, filler_);
    Endgame game = endgame_of(board_, position, split.min_spare + extra);
    const auto preferred = depth == 0 ? options_.preferred_move : std::nullopt;
    if (const auto move = threads_.winning_move(game, depth, preferred))
      return Solution{true, move->is_spare() ? split.spare_move : full_move(board_, *move)};
    game.spare = split.max_spare + extra;
    if (split.max_spare > split.min_spare && threads_.winning_move(game, depth, preferred))
      return std::nullopt;
    return Solution{false};
  }

  std::optional<Solution> decide_by_counting(const Position& position, int extra) {
    const auto count = count_separated(position, filler_, RegionSplit::kEffort);
    const auto wins = count ? count->mover_wins(extra) : std::nullopt;
    if (!wins) return std::nullopt;
    return Solution{*wins, *wins ? count->mover.first : std::nullopt};
  }

  std::optional<std::vector<Move>> winning_moves(const Solution& solution) {
    std::vector<Move> moves;
    if (!solution.mover_wins) return moves;
    for (const Move move : position_.legal_moves()) {
      threads_.count_nodes(1);
      Position after = position_;
      after.play(move);
      const auto rest = decide(after, 1, 0);
      if (!rest) return std::nullopt;
      if (!rest->mover_wins) moves.push_back(move);
    }
    return moves;
  }

  std::optional<int> margin(bool mover_wins) {
    for (int given = 1;; ++given) {
      const auto solution = decide(position_, 0, mover_wins ? -given : given);
      if (!solution) return std::nullopt;
      if (solution->mover_wins != mover_wins) return given - 1;
    }
  }

  const Position& position_;
  const SolverOptions& options_;
  const RegionSplit& split_;
  Filler& filler_;
  SmallBoard board_;
  ProofThreads threads_;
};

}  // namespace

int contested_squares(const Position& position) {
  const Grid grid(position);
  std::vector<bool> reached(kGridSize);
  int contested = 0;
  for (const Side side : {Side::white, Side::black}) {
    for (const Region& region : regions_of_side(position, grid, side)) {
      for (const GridIndex index : region.empties) {
        contested += reached[index] ? 1 : 0;
        reached[index] = true;
      }
    }
  }
  return contested;
}

std::optional<Solution> solve(const Position& position, const SolverOptions& options) {
  Filler filler;
  const RegionSplit split(position, filler);
  return Solver(position, options, split, filler).solve();
}

}  // namespace otrera
