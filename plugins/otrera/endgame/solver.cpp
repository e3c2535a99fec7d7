#include "endgame/solver.hpp"

#include <algorithm>
#include <deque>
#include <span>

#include "endgame/move_ordering.hpp"
#include "endgame/transposition_table.hpp"

namespace otrera {

namespace {

constexpr std::int64_t kNodesPerPoll = 256;
constexpr std::int64_t kEffortPerOwnRegion = 100'000;

// Refuting sibling moves with the same killer move leads to positions that are already proven.
constexpr int kKillerBonus = 40;

// The number of moves that are ordered by the slower, accurate estimate. The more squares are left,
// the more a good order saves.
std::size_t length_of_shortlist(const Endgame& game) {
  constexpr int kSmallEnding = 7;
  const auto excess = static_cast<std::size_t>(std::max(popcount(game.empty) - kSmallEnding, 0));
  return excess * (excess + 3);
}

struct Stopped {};

struct SmallMove {
  // A negative `from` means a spare move, made in a region of the mover's own.
  std::int8_t from = -1;
  std::int8_t to = 0;
  std::int8_t arrow = 0;

  bool is_spare() const { return from < 0; }
  friend bool operator==(SmallMove, SmallMove) = default;
};

Endgame after(const Endgame& game, SmallMove move) {
  if (move.is_spare()) return {game.other, game.mover, game.empty, 1 - game.spare};
  const SquareSet step = square_bit(move.from) ^ square_bit(move.to);
  return {game.other, game.mover ^ step, game.empty ^ step ^ square_bit(move.arrow), -game.spare};
}

class Solver {
 public:
  Solver(const SmallBoard& board, Filler& filler, const SolverOptions& options)
      : board_(board), options_(options), bounds_(board, filler), table_(options.table_bytes) {}

  std::optional<SmallMove> winning_first_move(const Endgame& game) {
    const auto is_preferred_and_wins = [&](SmallMove move) {
      return !move.is_spare() && options_.preferred_move == full_move(move) &&
             !wins(after(game, move), 1);
    };
    if (const auto move = find_move(game, is_preferred_and_wins)) return move;
    return winning_move(game, 0);
  }

  Move full_move(SmallMove move) const {
    return {square_of(board_.grid_index(move.from)), square_of(board_.grid_index(move.to)),
            square_of(board_.grid_index(move.arrow))};
  }

 private:
  struct Candidate {
    SmallMove move;
    int proof_cost;
    SquareSet enemy_area;
  };

  struct Ply {
    std::vector<Candidate> candidates;
    // The last move that won at this depth. It often wins in sibling positions too.
    SmallMove killer;
  };

  template <class Test>
  std::optional<SmallMove> find_move(const Endgame& game, Test test) const {
    const auto first_of = [](SquareSet set) {
      return static_cast<std::int8_t>(std::countr_zero(set));
    };
    for (SquareSet amazons = game.mover; amazons != 0; amazons &= amazons - 1) {
      const std::int8_t from = first_of(amazons);
      for (SquareSet steps = board_.slides(from, game.empty); steps != 0; steps &= steps - 1) {
        const std::int8_t to = first_of(steps);
        for (SquareSet shots = board_.slides(to, game.empty | square_bit(from)); shots != 0;
             shots &= shots - 1) {
          if (const SmallMove move{from, to, first_of(shots)}; test(move)) return move;
        }
      }
    }
    if (game.spare > 0 && test(SmallMove())) return SmallMove();
    return std::nullopt;
  }

  bool is_legal(const Endgame& game, SmallMove move) const {
    return !move.is_spare() && (game.mover & square_bit(move.from)) != 0 &&
           (board_.slides(move.from, game.empty) & square_bit(move.to)) != 0 &&
           (board_.slides(move.to, game.empty | square_bit(move.from)) & square_bit(move.arrow)) !=
               0;
  }

  void count_node() {
    if (++nodes_ % kNodesPerPoll == 0 && options_.should_stop(kNodesPerPoll)) throw Stopped();
  }

  bool wins(const Endgame& whole, std::size_t depth) {
    if (bounds_.mover_wins(whole)) return true;
    const Endgame game = bounds_.simplified(whole);
    if (game.empty != whole.empty) {
      if (bounds_.mover_wins(game)) return true;
      if (bounds_.mover_loses(game, board_.flood(game.mover, game.empty))) return false;
    }
    if (const auto known = table_.mover_wins(game)) return *known;
    const std::int64_t nodes_before = nodes_;
    const auto winner = winning_move(game, depth);
    table_.add(game, winner.has_value(), nodes_ - nodes_before);
    return winner.has_value();
  }

  std::optional<SmallMove> winning_move(const Endgame& game, std::size_t depth) {
    if (plies_.size() <= depth) plies_.resize(depth + 1);
    Ply& ply = plies_[depth];
    auto winner = static_win(game, ply);
    if (!winner) winner = table_win(game, order_moves(game, ply));
    for (auto next = ply.candidates.begin(); !winner && next != ply.candidates.end(); ++next) {
      if (!wins(after(game, next->move), depth + 1)) winner = next->move;
    }
    if (winner) ply.killer = *winner;
    return winner;
  }

  // Finds a move that wins by counting alone. If there is none, it leaves every move in
  // `ply.candidates`.
  std::optional<SmallMove> static_win(const Endgame& game, Ply& ply) {
    const auto wins_statically = [&](SmallMove move) {
      count_node();
      const Endgame next = after(game, move);
      const SquareSet area = board_.flood(next.mover, next.empty);
      ply.candidates.push_back({move, 0, area});
      return bounds_.mover_loses(next, area);
    };
    if (is_legal(game, ply.killer) && wins_statically(ply.killer)) return ply.killer;
    ply.candidates.clear();
    return find_move(game, wins_statically);
  }

  // Sorts the candidates, and returns the first few, which were ordered by the accurate estimate.
  std::span<Candidate> order_moves(const Endgame& game, Ply& ply) const {
    const auto sort_by = [&](std::span<Candidate> candidates, auto estimate) {
      for (auto& [move, proof_cost, enemy_area] : candidates) {
        proof_cost = estimate(board_, after(game, move), enemy_area) -
                     (move == ply.killer ? kKillerBonus : 0);
      }
      std::ranges::sort(candidates, {}, &Candidate::proof_cost);
    };
    const std::span all(ply.candidates);
    const auto shortlist = all.first(std::min(all.size(), length_of_shortlist(game)));
    if (shortlist.size() < all.size()) sort_by(all, quick_proof_cost);
    sort_by(shortlist, accurate_proof_cost);
    return shortlist;
  }

  std::optional<SmallMove> table_win(const Endgame& game, std::span<Candidate> shortlist) const {
    for (const Candidate& candidate : shortlist) table_.prefetch(after(game, candidate.move));
    for (const Candidate& candidate : shortlist) {
      if (table_.mover_wins(after(game, candidate.move)) == false) return candidate.move;
    }
    return std::nullopt;
  }

  const SmallBoard& board_;
  const SolverOptions& options_;
  Bounds bounds_;
  TranspositionTable table_;
  std::deque<Ply> plies_;
  std::int64_t nodes_ = 0;
};

// Splits a position into the active regions, which hold both colours, and bounds on the spare moves
// in all the others.
struct RegionSplit {
  RegionSplit(const Position& position, const Grid& grid, Filler& filler) {
    for (const Region& region : all_regions(position, grid)) {
      const auto is_movers = [&](GridIndex index) {
        return grid[index] == amazon_of(position.to_move());
      };
      if (region.empties.empty()) continue;
      if (std::ranges::all_of(region.amazons, is_movers)) {
        const Filling filling = filler.fill(region, {}, kEffortPerOwnRegion);
        min_spare += filling.at_least;
        max_spare += filling.at_most;
        spare_move = filling.first;
      } else if (std::ranges::none_of(region.amazons, is_movers)) {
        const Filling filling = filler.fill(region, {}, kEffortPerOwnRegion);
        min_spare -= filling.at_most;
        max_spare -= filling.at_least;
      } else {
        active_squares.insert(active_squares.end(), region.empties.begin(), region.empties.end());
        active_squares.insert(active_squares.end(), region.amazons.begin(), region.amazons.end());
      }
    }
  }

  std::vector<GridIndex> active_squares;
  int min_spare = 0;
  int max_spare = 0;
  std::optional<Move> spare_move;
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

std::optional<Proof> solve(const Position& position, const SolverOptions& options) {
  const Grid grid(position);
  Filler filler;
  const RegionSplit split(position, grid, filler);
  if (split.active_squares.size() > SmallBoard::kMaxSquares) return std::nullopt;

  const SmallBoard board(split.active_squares);
  Endgame game{board.where(grid, amazon_of(position.to_move())),
               board.where(grid, amazon_of(opponent(position.to_move()))),
               board.where(grid, Cell::empty), split.min_spare};
  Solver solver(board, filler, options);
  try {
    if (const auto move = solver.winning_first_move(game)) {
      return Proof{true, move->is_spare() ? split.spare_move : solver.full_move(*move)};
    }
    game.spare = split.max_spare;
    if (game.spare > split.min_spare && solver.winning_first_move(game)) return std::nullopt;
    return Proof{false};
  } catch (const Stopped&) {
    return std::nullopt;
  }
}

}  // namespace otrera
