#include "endgame/solver.hpp"

#include <algorithm>
#include <deque>
#include <span>

#include "endgame/promise.hpp"
#include "endgame/proof_table.hpp"

namespace otrera {

namespace {

constexpr std::int64_t kNodesPerPoll = 256;
constexpr std::int64_t kEffortPerOwnRoom = 100'000;

// Answering its siblings with the same move leads to positions that are already proven.
constexpr int kBonusForLastWinner = 40;

// The moves that are worth a closer look. The more squares are left, the more a good choice saves.
std::size_t length_of_shortlist(const Endgame& game) {
  constexpr int kSmallEnding = 7;
  const auto excess = static_cast<std::size_t>(std::max(size_of(game.empty) - kSmallEnding, 0));
  return excess * (excess + 3);
}

struct Stopped {};

struct SmallMove {
  std::int8_t from = -1;  // This much is a spare move.
  std::int8_t to = 0;
  std::int8_t arrow = 0;

  bool is_spare() const { return from < 0; }
  friend bool operator==(SmallMove, SmallMove) = default;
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
    const auto is_winning_favourite = [&](SmallMove move) {
      return !move.is_spare() && setup_.favourite == full_move(move) && !wins(after(game, move), 1);
    };
    if (const auto move = find_move(game, is_winning_favourite)) return move;
    return winning_move(game, 0);
  }

  Move full_move(SmallMove move) const {
    return {square_of(board_.spot(move.from)), square_of(board_.spot(move.to)),
            square_of(board_.spot(move.arrow))};
  }

 private:
  struct Candidate {
    SmallMove move;
    int enemy_promise;
    Set enemy_area;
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

  void count_node() {
    if (++nodes_ % kNodesPerPoll == 0 && setup_.should_stop(kNodesPerPoll)) throw Stopped();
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
    auto winner = plain_win(game, ply);
    if (!winner) winner = stored_win(game, put_in_order(game, ply));
    for (auto next = ply.candidates.begin(); !winner && next != ply.candidates.end(); ++next) {
      if (!wins(after(game, next->move), depth + 1)) winner = next->move;
    }
    if (winner) ply.last_winner = *winner;
    return winner;
  }

  // A move that wins without a search. If there is none, the ply is left with all as candidates.
  std::optional<SmallMove> plain_win(const Endgame& game, Ply& ply) {
    const auto wins_plainly = [&](SmallMove move) {
      count_node();
      const Endgame next = after(game, move);
      const Set area = board_.flood(next.mover, next.empty);
      ply.candidates.push_back({move, 0, area});
      return bounds_.mover_loses(next, area);
    };
    if (is_legal(game, ply.last_winner) && wins_plainly(ply.last_winner)) return ply.last_winner;
    ply.candidates.clear();
    return find_move(game, wins_plainly);
  }

  // Returns the shortlist.
  std::span<Candidate> put_in_order(const Endgame& game, Ply& ply) const {
    const auto sort_by = [&](std::span<Candidate> candidates, auto promise) {
      for (auto& [move, enemy_promise, enemy_area] : candidates) {
        enemy_promise = promise(board_, after(game, move), enemy_area) -
                        (move == ply.last_winner ? kBonusForLastWinner : 0);
      }
      std::ranges::sort(candidates, {}, &Candidate::enemy_promise);
    };
    const std::span all(ply.candidates);
    const auto shortlist = all.first(std::min(all.size(), length_of_shortlist(game)));
    if (shortlist.size() < all.size()) sort_by(all, rough_promise);
    sort_by(shortlist, fine_promise);
    return shortlist;
  }

  std::optional<SmallMove> stored_win(const Endgame& game, std::span<Candidate> shortlist) const {
    for (const Candidate& candidate : shortlist) table_.prefetch(after(game, candidate.move));
    for (const Candidate& candidate : shortlist) {
      if (table_.mover_wins(after(game, candidate.move)) == false) return candidate.move;
    }
    return std::nullopt;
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
