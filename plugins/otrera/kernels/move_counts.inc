// The policy net's inputs, which are counts of squares after a move.

template <int kRanks>
class MoveCounter {
 public:
  using Squares = Plane<std::uint16_t, kRanks>;

  MoveCounter(const Board& board, std::span<const Move> moves, MoveCounts& counts,
              std::size_t first_lane)
      : board_(board, moves), counts_(counts), first_lane_(first_lane) {}

  void count_all() {
    Race queens(board_);
    queens.by_queen(board_.open);
    const Squares my_reach = queens.mine;
    const Squares their_reach = queens.theirs;
    add_level(queens, true);
    queens.by_queen(board_.open);
    add_level(queens, true);
    add(my_reach - queens.theirs);
    add(their_reach - queens.mine);
    for (int level = 3; level <= kLevels; ++level) {
      queens.by_queen(board_.open);
      add_level(queens, false);
    }

    Race kings(board_);
    for (int level = 1; level <= kLevels; ++level) {
      kings.by_king(board_.open);
      add_level(kings, level == 1);
    }
    add(queens.won);
    add(queens.lost);
    add(kings.won);
    add(kings.lost);
    add(kings.won & queens.won);
    add(kings.lost & queens.lost);
    add_low_mobility_amazons();
    add_surroundings(board_.origin, their_reach);
    add_surroundings(board_.moved, their_reach);
    add_surroundings(board_.arrow, their_reach);
    add((board_.moved.dilated() & board_.open).dilated() & board_.open);
  }

 private:
  static constexpr int kLevels = 4;

  template <int kHeight>
  HWY_INLINE void add(const Plane<std::uint16_t, kHeight>& squares) {
    hn::StoreU(squares.count(), typename Squares::Tag(), &counts_[next_++][first_lane_]);
  }

  HWY_NOINLINE void add_level(const Race<Squares>& race, bool with_shared) {
    add(race.mine - race.theirs);
    add(race.theirs - race.mine);
    if (with_shared) add(race.mine & race.theirs);
  }

  void add_low_mobility_amazons() {
    const OpenNeighbours neighbours(board_.open);
    for (const Squares* amazons : {&board_.mine, &board_.theirs}) {
      add(*amazons - neighbours.two);
      add(*amazons - neighbours.four);
      add(*amazons - neighbours.next_to_four);
    }
  }

  HWY_NOINLINE void add_surroundings(const Squares& square, const Squares& their_reach) {
    const Squares around = square.dilated();
    add((around & board_.open).folded());
    add((around & board_.mine).folded());
    add((around & board_.theirs).folded());
    add((around & their_reach).folded());
  }

  AfterMoves<Squares> board_;
  MoveCounts& counts_;
  std::size_t first_lane_;
  std::size_t next_ = 0;
};

void count_after_moves(const Board& board, std::span<const Move> moves, MoveCounts& counts) {
  for (std::size_t i = 0; i < moves.size(); i += MoveCounter<8>::Squares::kLanes) {
    if (board.height() <= 8) {
      MoveCounter<8>(board, moves.subspan(i), counts, i).count_all();
    } else if (board.height() <= 10) {
      MoveCounter<10>(board, moves.subspan(i), counts, i).count_all();
    } else {
      MoveCounter<kNetBoardSize>(board, moves.subspan(i), counts, i).count_all();
    }
  }
}
