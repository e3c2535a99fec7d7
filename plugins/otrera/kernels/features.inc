// Gives a graph's nodes their features. Each lane holds one square.

template <int... kBases, class... Digits>
HWY_INLINE ShortVector features_in(FeatureGroup<kBases...> group, Digits... digits) {
  ShortVector index = all(0);
  ((index = index * all(kBases) + hn::Min(digits, all(kBases - 1))), ...);
  return index + all(group.first);
}

HWY_INLINE ShortVector one_if(hn::Mask<Shorts> mask) { return hn::IfThenElseZero(mask, all(1)); }
HWY_INLINE ShortVector queen_parts(ShortVector distances) {
  return hn::ShiftRight<kKingBits>(distances);
}

// 0, 1 or 2, as a is less than b, equal or more.
HWY_INLINE ShortVector compare(ShortVector a, ShortVector b) {
  return all(1) + hn::VecFromMask(Shorts(), a < b) - hn::VecFromMask(Shorts(), b < a);
}

HWY_INLINE std::uint64_t bits_of(hn::Mask<Shorts> mask) {
  std::array<std::uint8_t, 8> bytes;
  hn::StoreMaskBits(Shorts(), mask, bytes.data());
  return kShortLanes > 8 ? bytes[0] | bytes[1] << 8 : bytes[0];
}

HWY_INLINE int count_of(hn::Mask<Shorts> mask) {
  return static_cast<int>(hn::CountTrue(Shorts(), mask));
}

class FeatureFinder {
 public:
  FeatureFinder(const Board& board, Graph& graph)
      : board_(board), graph_(graph), reachable_(find_nodes(board, graph)) {}

  void find_all() {
    graph_.phase = phase_of(board_);
    look_around_squares();
    add_square_features();
    for (std::size_t i = 0; i < graph_.amazons; ++i) {
      add_claims(i);
      add_amazon_features(i);
    }
  }

 private:
  HWY_INLINE Patterns::Window window_at(unsigned cell) const {
    const unsigned x = cell % kCellStride - 1;
    const std::uint32_t* const rank = &reachable_[cell / kCellStride];
    return patterns_
        .windows[(rank[-1] >> x & 7) | (rank[0] >> x & 7) << 3 | (rank[1] >> x & 7) << 6];
  }

  void look_around_squares() {
    for (int cell = 0; cell < (board_.height() + 2) * kCellStride; cell += kShortLanes)
      hn::StoreU(all(kNoNeighbour), Shorts(), &graph_.square_at[cell]);
    const std::size_t squares = graph_.squares;
    hn::StoreU(all(0), Shorts(), &windows_[squares]);
    for (std::size_t i = 0; i < squares; ++i) {
      const std::int16_t cell = graph_.cells[i];
      graph_.square_at[cell] = static_cast<std::int16_t>(i);
      windows_[i] = std::bit_cast<std::int16_t>(window_at(cell));
    }
  }

  void add_square_features() {
    const auto& [mine, theirs] = graph_.sides;
    int lead = 0;
    int king_lead = 0;
    int safe_lead = 0;
    int contested = 0;
    int decided = 0;
    for (std::size_t i = 0; i < graph_.squares; i += kShortLanes) {
      const ShortVector my_moves = queen_parts(at(mine.nearest, i));
      const ShortVector their_moves = queen_parts(at(theirs.nearest, i));
      const ShortVector my_steps = at(mine.king, i);
      const ShortVector their_steps = at(theirs.king, i);
      const auto i_reach = my_moves < all(kUnreachable);
      const auto they_reach = their_moves < all(kUnreachable);
      const ShortVector race = compare(my_moves, their_moves);
      const int won = count_of(my_moves < their_moves);
      const int lost = count_of(their_moves < my_moves);
      lead += won - lost;
      decided += won + lost;
      king_lead += count_of(my_steps < their_steps) - count_of(their_steps < my_steps);
      safe_lead += count_of(i_reach) - count_of(they_reach);
      contested += count_of(hn::And(i_reach, they_reach));
      put(all(1) + one_if(their_moves == all(0)), threats_[0], i);
      put(all(1) + one_if(my_moves == all(0)), threats_[1], i);

      const ShortVector shape = at(windows_, i) & all(0xff);
      const ShortVector neighbours = hn::ShiftRight<8>(at(windows_, i));
      const ShortVector x = at(graph_.cells, i) & all(kCellStride - 1);
      const ShortVector y =
          hn::ShiftRight<std::countr_zero(unsigned{kCellStride})>(at(graph_.cells, i));
      const ShortVector across = hn::Min(x - all(1), all(board_.width()) - x);
      const ShortVector up = hn::Min(y - all(1), all(board_.height()) - y);
      const ShortVector my_second = queen_parts(at(mine.second, i));
      const ShortVector their_second = queen_parts(at(theirs.second, i));
      auto& features = graph_.square_features;
      put(features_in(kQueenRace, my_moves, their_moves, neighbours), features[0], i);
      put(features_in(kKingRace, my_steps, their_steps, race), features[1], i);
      put(features_in(kSquareShape, shape, race + one_if(they_reach) + all(1) - one_if(i_reach)),
          features[2], i);
      put(features_in(kSupport, my_second, their_second), features[3], i);
      put(features_in(kBothRaces, my_moves, their_moves, my_steps, their_steps,
                      compare(my_second, their_second)),
          features[4], i);
      put(features_in(kSquarePlace, all(graph_.phase), hn::Min(across, up), hn::Max(across, up),
                      race),
          features[5], i);
    }
    threats_[0][kNoNeighbour] = threats_[1][kNoNeighbour] = 0;
    const auto squares = static_cast<int>(graph_.squares);
    const auto digit = [](int value) { return std::max(value + kLargestLead, 0); };
    graph_.territory_lead = lead;
    graph_.contested = contested;
    graph_.board_features = {kLead(digit(lead)),          kContested(contested),
                             kTied(squares - decided),    kSquareCount(squares / 2),
                             kKingLead(digit(king_lead)), kSafeLead(digit(safe_lead))};
  }

  void add_claims(std::size_t amazon) {
    const int side = graph_.side_of(amazon);
    const SideDistances& friends = graph_.sides[side];
    const SideDistances& enemies = graph_.sides[1 - side];
    const ClaimGroup group = side == 0 ? kClaim : kEnemyClaim;
    AmazonNode& node = graph_.amazon[amazon];
    const std::size_t squares = graph_.squares;
    reach_ = control_ = 0;
    for (std::size_t first = 0; first < squares; first += 64) {
      std::uint64_t claimed_bits = 0;
      std::uint64_t reach_bits = 0;
      std::uint64_t control_bits = 0;
      for (std::size_t i = first; i < std::min(squares, first + 64); i += kShortLanes) {
        const ShortVector own = at(node.distances, i);
        const ShortVector queen = queen_parts(own);
        const ShortVector king = own & all(kKingLevels);
        const auto reached = own < all(kFarthest);
        const auto controlled = hn::And(reached, own == at(friends.nearest, i));
        const ShortVector rival =
            hn::IfThenElse(controlled, at(friends.second, i), at(friends.nearest, i));
        const ShortVector enemy = at(enemies.nearest, i);

        // In both comparisons, 3 means that none of the rivals can reach the square.
        ShortVector among_friends =
            hn::IfThenZeroElse(own < rival, compare(queen, queen_parts(rival)));
        among_friends = hn::IfThenElse(rival == all(kFarthest), all(3), among_friends);
        const ShortVector against_enemy =
            hn::IfThenElse(enemy == all(kFarthest), all(3), compare(queen, queen_parts(enemy)));
        put(features_in(group, queen, king, among_friends, against_enemy,
                        compare(king, at(enemies.king, i))),
            node.claims, i);

        const auto near = hn::Or(queen < all(2), king < all(3));
        claimed_bits |= bits_of(hn::Or(controlled, near)) << i % 64;
        reach_bits |= bits_of(queen == all(0)) << i % 64;
        control_bits |= bits_of(controlled) << i % 64;
      }
      node.claimed[first / 64] = claimed_bits;
      node.in_reach[first / 64] = reach_bits;
      node.controlled[first / 64] = control_bits;
      reach_ += static_cast<int>(hwy::PopCount(reach_bits));
      control_ += static_cast<int>(hwy::PopCount(control_bits));
    }
  }

  void add_amazon_features(std::size_t amazon) {
    const int side = graph_.side_of(amazon);
    AmazonNode& node = graph_.amazon[amazon];
    int siege = 0;
    EACH(i, kRing.size())
    siege = 3 * siege + threats_[side][graph_.square_at[node.cell + kRing[kRing.size() - 1 - i]]];
    const Square square = square_in(node.cell);
    const int across = std::min<int>(square.x, board_.width() - 1 - square.x);
    const int up = std::min<int>(square.y, board_.height() - 1 - square.y);
    std::int16_t* features = node.features.data();
    *features++ = kAmazonShape(window_at(node.cell).shape, side);
    *features++ = kSiege(patterns_.sieges[siege], side);
    *features++ = kAmazonPlace(graph_.phase, std::min(across, up), std::max(across, up), side);
    *features++ = kReach(side, reach_);
    *features++ = kControl(side, control_);
    const int origin = Patterns::kFarthestCell - node.cell;
    for (std::size_t other = 0; other < graph_.amazons; ++other)
      *features++ =
          static_cast<std::int16_t>(kRelation(side, graph_.side_of(other), 0, 0) +
                                    patterns_.offsets[origin + graph_.amazon[other].cell]);
  }

  const Board& board_;
  Graph& graph_;
  const Patterns& patterns_ = patterns();
  NetRanks reachable_;
  PerSquare windows_;
  std::array<PerSquare, 2> threats_;  // For each side, a square's digit in a siege.
  int reach_ = 0;                     // These two count the squares of the amazon in hand.
  int control_ = 0;
};

void build_graph(const Board& board, Graph& graph) { FeatureFinder(board, graph).find_all(); }
