// Sets of squares, one in each lane. A vector holds the same rank of every lane's set, so a step up
// or down the board costs nothing.

template <class Word, int kRanks>
struct Plane {
  using Tag = hn::CappedTag<Word, kBatch>;
  using Vector = hn::Vec<Tag>;
  static constexpr std::size_t kLanes = hn::MaxLanes(Tag());

  HWY_INLINE Plane() {}  // An implicit one would not be compiled for this vector unit.

  // GCC would copy the bytes, with an instruction that is slow to start.
  HWY_INLINE Plane(const Plane& other) { EACH_RANK(y) ranks[y] = other.ranks[y]; }
  HWY_INLINE Plane& operator=(const Plane& other) {
    EACH_RANK(y) ranks[y] = other.ranks[y];
    return *this;
  }

  static HWY_INLINE Plane empty() {
    Plane plane;
    EACH_RANK(y) plane.ranks[y] = hn::Zero(Tag());
    return plane;
  }

  static HWY_INLINE Plane in_all_lanes(const Board::Ranks& words) {
    Plane plane;
    EACH_RANK(y) plane.ranks[y] = hn::Set(Tag(), static_cast<Word>(words[y]));
    return plane;
  }

  // One square in each lane, taken from an item. Lanes beyond the items are empty.
  template <class Item, class SquareOf>
  static HWY_INLINE Plane of_each(std::span<const Item> items, SquareOf square_of) {
    std::array<Word, kLanes> rank{};
    std::array<Word, kLanes> bit{};
    for (std::size_t lane = 0; lane < std::min(kLanes, items.size()); ++lane) {
      const Square square = std::invoke(square_of, items[lane]);
      rank[lane] = square.y;
      bit[lane] = static_cast<Word>(Word{1} << square.x);
    }
    const Vector ranks = hn::LoadU(Tag(), rank.data());
    const Vector bits = hn::LoadU(Tag(), bit.data());
    Plane plane;
    EACH_RANK(y) plane.ranks[y] = hn::IfThenElseZero(hn::Eq(ranks, hn::Set(Tag(), y)), bits);
    return plane;
  }

  HWY_INLINE Plane operator|(const Plane& other) const {
    Plane plane;
    EACH_RANK(y) plane.ranks[y] = hn::Or(ranks[y], other.ranks[y]);
    return plane;
  }

  HWY_INLINE Plane operator&(const Plane& other) const {
    Plane plane;
    EACH_RANK(y) plane.ranks[y] = hn::And(ranks[y], other.ranks[y]);
    return plane;
  }

  HWY_INLINE Plane operator-(const Plane& other) const {
    Plane plane;
    EACH_RANK(y) plane.ranks[y] = hn::AndNot(other.ranks[y], ranks[y]);
    return plane;
  }

  HWY_INLINE bool any() const {
    Vector all = hn::Zero(Tag());
    EACH_RANK(y) all = hn::Or(all, ranks[y]);
    return !hn::AllTrue(Tag(), hn::Eq(all, hn::Zero(Tag())));
  }

  // For a set within three ranks, whose ranks can so be laid over each other.
  HWY_INLINE Plane<Word, 3> folded() const {
    auto plane = Plane<Word, 3>::empty();
    EACH_RANK(y) plane.ranks[y % 3] = plane.ranks[y % 3] | ranks[y];
    return plane;
  }

  HWY_INLINE Vector count() const {
    Vector sum = hn::Zero(Tag());
#if HWY_TARGET != HWY_SCALAR
    if constexpr (sizeof(Word) == 2) {
      // Counting bytes is cheaper, and their sums cannot overflow, so they are joined only once.
#if HWY_TARGET == HWY_WASM
      EACH_RANK(y) sum += Vector{wasm_i8x16_popcnt(ranks[y].raw)};  // Highway does not use it.
#else
      const hn::Repartition<std::uint8_t, Tag> bytes;
      EACH_RANK(y) sum += hn::BitCast(Tag(), hn::PopulationCount(hn::BitCast(bytes, ranks[y])));
#endif
      return hn::And(sum, hn::Set(Tag(), 0xff)) + hn::ShiftRight<8>(sum);
    }
#endif
    EACH_RANK(y) sum += hn::PopulationCount(ranks[y]);
    return sum;
  }

  // These squares, and every square that touches one of them.
  HWY_INLINE Plane dilated() const {
    Plane wide;
    EACH_RANK(y)
    wide.ranks[y] = ranks[y] | hn::ShiftLeft<1>(ranks[y]) | hn::ShiftRight<1>(ranks[y]);
    Plane plane;
    EACH_RANK(y) {
      plane.ranks[y] =
          wide.ranks[std::max(y - 1, 0)] | wide.ranks[y] | wide.ranks[std::min(y + 1, kRanks - 1)];
    }
    return plane;
  }

  // The open squares among these, or a queen's move away from one.
  HWY_NOINLINE Plane queen_fill(const Plane& open) const {
    Plane plane;
    Rays up;
    EACH_RANK(y) {
      plane.ranks[y] = up.cross(ranks[y], open.ranks[y]) | along_rank(ranks[y], open.ranks[y]);
    }
    Rays down;
    EACH_RANK(step) {
      const int y = kRanks - 1 - step;
      plane.ranks[y] = (plane.ranks[y] | down.cross(ranks[y], open.ranks[y])) & open.ranks[y];
    }
    return plane;
  }

  Vector ranks[kRanks];

 private:
  // The straight and the two diagonal rays that a sweep carries from rank to rank.
  struct Rays {
    Vector straight = hn::Zero(Tag());
    Vector left = hn::Zero(Tag());
    Vector right = hn::Zero(Tag());

    HWY_INLINE Rays() {}  // An implicit constructor would not be compiled for this vector unit.

    HWY_INLINE Vector cross(Vector from, Vector open) {
      straight = (straight & open) | from;
      left = (hn::ShiftRight<1>(left) & open) | from;
      right = (hn::ShiftLeft<1>(right) & open) | from;
      return straight | left | right;
    }
  };

  template <int kJump = 1>
  static HWY_INLINE Vector slide_left(Vector from, Vector open) {
    from = from | (hn::ShiftRight<kJump>(from) & open);
    if constexpr (2 * kJump < static_cast<int>(8 * sizeof(Word))) {
      return slide_left<2 * kJump>(from, open & hn::ShiftRight<kJump>(open));
    }
    return from;
  }

  // Sliding right uses the carry of an addition, which runs along the open squares. Sliding left
  // uses shifts of 1, 2, 4 and so on (a Kogge-Stone fill).
  static HWY_INLINE Vector along_rank(Vector from, Vector open) {
    const Vector next = hn::ShiftLeft<1>(from) & open;
    return ((open + next) ^ open) | next | slide_left(from, open);
  }
};

// The position after a different move in each lane.
template <class Squares>
struct AfterMoves {
  HWY_INLINE AfterMoves(const Board& board, std::span<const Move> moves)
      : origin(Squares::of_each(moves, &Move::from)),
        moved(Squares::of_each(moves, &Move::to)),
        arrow(Squares::of_each(moves, &Move::arrow)),
        mine((Squares::in_all_lanes(board.mover()) - origin) | moved),
        theirs(Squares::in_all_lanes(board.other())),
        open((Squares::in_all_lanes(board.open()) | origin) - moved - arrow) {}

  Squares origin;
  Squares moved;
  Squares arrow;
  Squares mine;
  Squares theirs;
  Squares open;
};

// A flood fill from both sides at once, one move at a time. Each side wins the squares that it
// reaches first.
template <class Squares>
struct Race {
  HWY_INLINE explicit Race(const AfterMoves<Squares>& board)
      : mine(board.mine), theirs(board.theirs) {}

  HWY_INLINE void by_queen(const Squares& open) {
    mine = mine.queen_fill(open);
    theirs = theirs.queen_fill(open);
    award();
  }

  HWY_INLINE void by_king(const Squares& open) {
    mine = mine.dilated() & open;
    theirs = theirs.dilated() & open;
    award();
  }

  HWY_INLINE void award() {
    won = won | (mine - theirs);
    lost = lost | (theirs - mine);
  }

  Squares mine;
  Squares theirs;
  Squares won = Squares::empty();
  Squares lost = Squares::empty();
};

// The squares with at least two, and at least four, open neighbours, and those next to
// an open one with four.
template <class Word, int kRanks>
struct OpenNeighbours {
  using Squares = Plane<Word, kRanks>;

  HWY_INLINE explicit OpenNeighbours(const Plane<Word, kRanks>& open) {
    const auto none = hn::Zero(typename Squares::Tag());
    EACH_RANK(y) {
      const auto below = y > 0 ? open.ranks[y - 1] : none;
      const auto above = y + 1 < kRanks ? open.ranks[y + 1] : none;
      // Adders on whole ranks: first each column of three, then the three columns.
      const auto odd = below ^ above ^ open.ranks[y];
      const auto pair = (below & above) | (open.ranks[y] & (below ^ above));
      const auto odd_left = hn::ShiftLeft<1>(odd);
      const auto odd_right = hn::ShiftRight<1>(odd);
      const auto left = hn::ShiftLeft<1>(pair);
      const auto right = hn::ShiftRight<1>(pair);
      const auto middle = below & above;
      const auto carry = (odd_left & odd_right) | ((below ^ above) & (odd_left ^ odd_right));
      two.ranks[y] = left | right | middle | carry;
      four.ranks[y] = (left & right) | (middle & carry) | ((left | right) & (middle | carry));
    }
    next_to_four = (four & open).dilated();
  }

  Squares two;
  Squares four;
  Squares next_to_four;
};
