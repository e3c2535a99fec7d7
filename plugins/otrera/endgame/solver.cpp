#include "endgame/solver.hpp"

#include <algorithm>
#include <cmath>
#include <deque>

#include "endgame/proof_table.hpp"

namespace otrera {

namespace {

constexpr std::int64_t kNodesPerPoll = 256;
constexpr std::int64_t kEffortPerOwnRoom = 100'000;

// Winning moves differ a thousandfold in how hard they are to prove. So in a large fight the moves
// take turns, with allowances of nodes that grow each round and shrink down the order.
constexpr int kLargeFight = 9;  // In contested squares.
constexpr std::int64_t kFirstAllowance = 1000;
constexpr std::int64_t kLeastAllowance = 300;
constexpr std::int64_t kAllowanceGrowth = 3;
constexpr std::int64_t kUnlimited = std::int64_t{1} << 60;

std::int64_t share_of(std::int64_t allowance, std::size_t place) {
  const auto rank = static_cast<double>(place + 1);
  return static_cast<std::int64_t>(static_cast<double>(allowance) / (rank * std::sqrt(rank)));
}

struct Stopped {};

struct SmallMove {
  std::int8_t from = -1;  // This much is a spare move.
  std::int8_t to = 0;
  std::int8_t arrow = 0;

  bool is_spare() const { return from < 0; }
};

Endgame after(const Endgame& game, SmallMove move) {
  if (move.is_spare()) return {game.other, game.mover, game.empty, 1 - game.spare};
  const Set step = only(move.from) ^ only(move.to);
  return {game.other, game.mover ^ step, game.empty ^ step ^ only(move.arrow), -game.spare};
}

class Prover {
 public:
  Prover(const SmallBoard& board, Filler& filler, const SolverSetup& setup)
      : board_(board), setup_(setup), bounds_(board, filler), table_(setup.table_bytes) {}

  std::optional<SmallMove> winning_first_move(const Endgame& game) {
    return try_moves(game, 0, kUnlimited).winner;
  }

  Move full_move(SmallMove move) const {
    return {square_of(board_.spot(move.from)), square_of(board_.spot(move.to)),
            square_of(board_.spot(move.arrow))};
  }

 private:
  struct Candidate {
    SmallMove move;
    int enemy_promise;
  };

  struct Attempt {
    bool finished;
    std::optional<SmallMove> winner = std::nullopt;
  };

  struct Ply {
    std::vector<Candidate> candidates;
    SmallMove last_winner;  // What refuted one move often refutes its siblings.
  };

  template <class Test>
  std::optional<SmallMove> find_move(const Endgame& game, Test test) const {
    const auto first_of = [](Set set) { return static_cast<std::int8_t>(std::countr_zero(set)); };
    for (Set amazons = game.mover; amazons != 0; amazons &= amazons - 1) {
      const std::int8_t from = first_of(amazons);
      for (Set steps = board_.slides(from, game.empty); steps != 0; steps &= steps - 1) {
        const std::int8_t to = first_of(steps);
        for (Set shots = board_.slides(to, game.empty | only(from)); shots != 0;
             shots &= shots - 1) {
          if (const SmallMove move{from, to, first_of(shots)}; test(move)) return move;
        }
      }
    }
    if (game.spare > 0 && test(SmallMove())) return SmallMove();
    return std::nullopt;
  }

  bool is_legal(const Endgame& game, SmallMove move) const {
    return !move.is_spare() && (game.mover & only(move.from)) != 0 &&
           (board_.slides(move.from, game.empty) & only(move.to)) != 0 &&
           (board_.slides(move.to, game.empty | only(move.from)) & only(move.arrow)) != 0;
  }

  std::optional<bool> look_at(const Endgame& game) {
    if (++nodes_ % kNodesPerPoll == 0 && setup_.should_stop(kNodesPerPoll)) throw Stopped();
    return bounds_.mover_wins(game);
  }

  // Nothing if the count of nodes passes `limit` first.
  std::optional<bool> wins(const Endgame& whole, std::size_t depth, std::int64_t limit) {
    const Endgame game = bounds_.simplified(whole);
    if (const auto known = table_.mover_wins(game)) return known;
    if (const auto known = game.empty != whole.empty ? look_at(game) : std::nullopt) return known;
    const std::int64_t nodes_before = nodes_;
    const auto [finished, winner] = try_moves(game, depth, limit);
    if (!finished) return std::nullopt;
    table_.add(game, winner.has_value(), nodes_ - nodes_before);
    if (winner) plies_[depth].last_winner = *winner;
    return winner.has_value();
  }

  Attempt try_moves(const Endgame& game, std::size_t depth, std::int64_t limit) {
    if (plies_.size() <= depth) plies_.resize(depth + 1);
    Ply& ply = plies_[depth];
    if (const auto move = plain_win(game, ply, depth == 0)) return {true, move};
    std::vector<Candidate>& open = ply.candidates;
    put_in_order(game, open, depth == 0);

    const Set fight = board_.flood(game.mover, game.empty) & board_.flood(game.other, game.empty);
    std::int64_t allowance = size_of(fight) < kLargeFight ? kUnlimited : kFirstAllowance;
    for (; !open.empty(); allowance = std::min(allowance * kAllowanceGrowth, kUnlimited)) {
      for (std::size_t i = 0; i < open.size() && share_of(allowance, i) >= kLeastAllowance;) {
        if (nodes_ >= limit) return {false};
        const auto enemy_wins = wins(after(game, open[i].move), depth + 1,
                                     std::min(nodes_ + share_of(allowance, i), limit));
        if (enemy_wins == false) return {true, open[i].move};
        if (enemy_wins) {
          open.erase(open.begin() + static_cast<std::ptrdiff_t>(i));
        } else {
          ++i;
        }
      }
    }
    return {true};
  }

  // A move that is known to win without a search. If there is none, the ply's candidates are those
  // that are not known to lose.
  std::optional<SmallMove> plain_win(const Endgame& game, Ply& ply, bool is_first) {
    const auto wins_plainly = [&](SmallMove move) {
      const auto enemy_wins = look_at(after(game, move));
      if (!enemy_wins) ply.candidates.push_back({move, 0});
      return enemy_wins == false;
    };
    if (is_first) {
      ply.last_winner =
          find_move(game, [&](SmallMove move) { return is_favourite(move); }).value_or(SmallMove());
    }
    if (is_legal(game, ply.last_winner) && wins_plainly(ply.last_winner)) return ply.last_winner;
    ply.candidates.clear();
    if (const auto move = find_move(game, wins_plainly)) return move;
    for (const Candidate& candidate : ply.candidates) {
      if (table_.mover_wins(after(game, candidate.move)) == false) return candidate.move;
    }
    return std::nullopt;
  }

  bool is_favourite(SmallMove move) const {
    return !move.is_spare() && setup_.favourite == full_move(move);
  }

  void put_in_order(const Endgame& game, std::vector<Candidate>& candidates, bool is_first) const {
    for (Candidate& candidate : candidates) {
      candidate.enemy_promise = is_first && is_favourite(candidate.move)
                                    ? std::numeric_limits<int>::min()
                                    : bounds_.promise_of(after(game, candidate.move));
    }
    std::ranges::sort(candidates, {}, &Candidate::enemy_promise);
  }

  const SmallBoard& board_;
  const SolverSetup& setup_;
  Bounds bounds_;
  ProofTable table_;
  std::deque<Ply> plies_;
  std::int64_t nodes_ = 0;
};

// A position as the squares still fought over, and bounds on the spare moves of the rest.
struct Division {
  Division(const Position& position, const Grid& grid, Filler& filler) {
    for (const Region& region : regions_of(position, grid)) {
      const auto is_movers = [&](Spot spot) { return grid[spot] == amazon_of(position.to_move()); };
      if (region.empties.empty()) continue;
      if (std::ranges::all_of(region.amazons, is_movers)) {
        const Filling filling = filler.fill(region, {}, kEffortPerOwnRoom);
        least_spare += filling.sure;
        most_spare += filling.most;
        spare_move = filling.first;
      } else if (std::ranges::none_of(region.amazons, is_movers)) {
        const Filling filling = filler.fill(region, {}, kEffortPerOwnRoom);
        least_spare -= filling.most;
        most_spare -= filling.sure;
      } else {
        fought_over.insert(fought_over.end(), region.empties.begin(), region.empties.end());
        fought_over.insert(fought_over.end(), region.amazons.begin(), region.amazons.end());
      }
    }
  }

  std::vector<Spot> fought_over;
  int least_spare = 0;
  int most_spare = 0;
  std::optional<Move> spare_move;
};

}  // namespace

int contested_squares(const Position& position) {
  const Grid grid(position);
  std::vector<bool> reached(kSpots);
  int contested = 0;
  for (const Side side : {Side::white, Side::black}) {
    for (const Region& room : rooms_of(position, grid, side)) {
      for (const Spot spot : room.empties) {
        contested += reached[spot] ? 1 : 0;
        reached[spot] = true;
      }
    }
  }
  return contested;
}

std::optional<Proof> solve(const Position& position, const SolverSetup& setup) {
  const Grid grid(position);
  Filler filler;
  const Division division(position, grid, filler);
  if (division.fought_over.size() > SmallBoard::kMostSquares) return std::nullopt;

  const SmallBoard board(division.fought_over);
  Endgame game{board.where(grid, amazon_of(position.to_move())),
               board.where(grid, amazon_of(opponent(position.to_move()))),
               board.where(grid, Cell::empty), division.least_spare};
  Prover prover(board, filler, setup);
  try {
    if (const auto move = prover.winning_first_move(game)) {
      return Proof{true, move->is_spare() ? division.spare_move : prover.full_move(*move)};
    }
    game.spare = division.most_spare;
    if (game.spare > division.least_spare && prover.winning_first_move(game)) return std::nullopt;
    return Proof{false};
  } catch (const Stopped&) {
    return std::nullopt;
  }
}

}  // namespace otrera
