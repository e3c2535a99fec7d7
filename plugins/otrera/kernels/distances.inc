// Computes each amazon's distance to each square, and its claim features.

using Shorts = hn::CappedTag<std::int16_t, kBatch>;
using ShortVector = hn::Vec<Shorts>;
using ByAmazon = std::array<std::uint16_t, std::size_t{2} * kNetAmazons>;

HWY_INLINE ShortVector all(int value) {
  return hn::Set(Shorts(), static_cast<std::int16_t>(value));
}
HWY_INLINE ShortVector at(const PerSquare& values, std::size_t i) {
  return hn::Load(Shorts(), &values[i]);
}

// In this function each lane holds one amazon. It writes a result for each empty square.
void measure_distances(const Bitboards& board, std::span<const Square> amazons,
                       ByAmazon* distances) {
  using Squares = Plane<std::uint16_t, kNetBoardSize>;
  const Squares::Tag tag;
  const Squares open = Squares::in_all_lanes(board.open);
  for (std::size_t first = 0; first < amazons.size(); first += Squares::kLanes) {
    const Squares start = Squares::of_each(amazons.subspan(first), std::identity());
    Squares by_queen[kQueenLevels + 1];
    Squares by_king[kKingLevels];
    for (int i = 0; i < kQueenLevels; ++i)
      by_queen[i] = (i > 0 ? by_queen[i - 1] : start).queen_fill(open);
    for (int i = 0; i < kKingLevels; ++i)
      by_king[i] = (i > 0 ? by_king[i - 1] : start).dilated() & open;
    Squares& at_any_distance = by_queen[kQueenLevels];
    at_any_distance = by_queen[kQueenLevels - 1];
    while (((at_any_distance.dilated() & open) - at_any_distance).any())
      at_any_distance = at_any_distance.queen_fill(open);

    ByAmazon* square = distances;
    for (int y = 0; y < board.height; ++y) {
      for (std::uint64_t left = board.open[y]; left != 0; left &= left - 1, ++square) {
        const auto bit = hn::Set(tag, static_cast<std::uint16_t>(left & -left));
        // A true mask is -1, so each level that holds the square takes one off its distance.
        auto queen = hn::Set(tag, kUnreachable);
        auto king = hn::Set(tag, kKingLevels);
        EACH(i, kQueenLevels + 1)
        queen += hn::VecFromMask(tag, hn::TestBit(by_queen[i].ranks[y], bit));
        EACH(i, kKingLevels) king += hn::VecFromMask(tag, hn::TestBit(by_king[i].ranks[y], bit));
        hn::StoreU(hn::ShiftLeft<kKingBits>(queen) + king, tag, &(*square)[first]);
      }
    }
  }
}

// In the functions below, each lane holds one square.
void find_side_distances(const DistanceMap& map, std::size_t first, std::size_t last,
                         SideDistances& side) {
  for (std::size_t i = 0; i < map.squares; i += hn::Lanes(Shorts())) {
    ShortVector amazon = all(0);
    ShortVector nearest = all(kFarthest);
    ShortVector second = nearest;
    ShortVector king = all(kKingLevels);
    for (std::size_t each = first; each < last; ++each) {
      const ShortVector distance = at(map.distances[each], i);
      amazon = hn::IfThenElse(distance < nearest, all(static_cast<int>(each)), amazon);
      second = hn::Min(second, hn::Max(nearest, distance));
      nearest = hn::Min(nearest, distance);
      king = hn::Min(king, distance & all(kKingLevels));
    }
    hn::Store(amazon, Shorts(), &side.amazon[i]);
    hn::Store(nearest, Shorts(), &side.nearest[i]);
    hn::Store(second, Shorts(), &side.second[i]);
    hn::Store(king, Shorts(), &side.king[i]);
  }
}

void compute_distance_map(const Bitboards& board, DistanceMap& map) {
  const std::size_t amazons = map.amazons;
  std::array<ByAmazon, kNetSquares> by_square;
  measure_distances(board, {map.amazon.data(), amazons}, by_square.data());
  std::size_t reachable = 0;
  for (int y = 0, empty = 0; y < board.height; ++y) {
    for (std::uint64_t left = board.open[y]; left != 0; left &= left - 1, ++empty) {
      int all_distances = kFarthest;
      for (std::size_t i = 0; i < amazons; ++i) {
        map.distances[i][reachable] = static_cast<std::int16_t>(by_square[empty][i]);
        all_distances &= by_square[empty][i];
      }
      map.square[reachable] = {std::countr_zero(left), y};
      reachable += all_distances == kFarthest ? 0 : 1;
    }
  }
  map.squares = reachable;
  find_side_distances(map, 0, map.movers, map.sides[0]);
  find_side_distances(map, map.movers, amazons, map.sides[1]);
}

// 0, 1 or 2, as a is less than b, equal or more.
HWY_INLINE ShortVector compare(ShortVector a, ShortVector b) {
  return all(1) + hn::VecFromMask(Shorts(), a < b) - hn::VecFromMask(Shorts(), b < a);
}

// Highway's own CompressStore copies a large table each time, in version 1.0.
HWY_INLINE void append_where(hn::Mask<Shorts> wanted, std::size_t first, std::uint16_t*& list) {
  static constexpr auto kSetBits = [] {
    std::array<std::array<std::uint16_t, 8>, 256> places{};
    for (unsigned byte = 0; byte < places.size(); ++byte) {
      for (unsigned left = byte, i = 0; left != 0; left &= left - 1) {
        places[byte][i++] = std::countr_zero(left);
      }
    }
    return places;
  }();
  const hn::CappedTag<std::uint16_t, 8> eight;
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(Shorts(), wanted, bytes.data());
  EACH(i, (hn::MaxLanes(Shorts()) + 7) / 8) {
    const auto offset = hn::Set(eight, static_cast<std::uint16_t>(first + 8 * i));
    hn::StoreU(hn::LoadU(eight, kSetBits[bytes[i]].data()) + offset, eight, list);
    list += hwy::PopCount(bytes[i]);
  }
}

void list_claims(const DistanceMap& map, std::size_t amazon, ClaimLists& result) {
  const SideDistances& friends = map.sides[amazon < map.movers ? 0 : 1];
  const SideDistances& enemies = map.sides[amazon < map.movers ? 1 : 0];
  ClaimLists lists = result;
  PerSquare claims;
  for (std::size_t i = 0; i < map.squares; i += hn::Lanes(Shorts())) {
    const ShortVector squares = hn::Iota(Shorts(), static_cast<std::int16_t>(i));
    const ShortVector own = hn::IfThenElse(squares < all(static_cast<int>(map.squares)),
                                           at(map.distances[amazon], i), all(kFarthest));
    const ShortVector queen = hn::ShiftRight<kKingBits>(own);
    const ShortVector king = own & all(kKingLevels);
    const auto reached = own < all(kFarthest);
    const auto controlled = hn::And(reached, own == at(friends.nearest, i));
    const ShortVector rival =
        hn::IfThenElse(controlled, at(friends.second, i), at(friends.nearest, i));
    const ShortVector enemy = at(enemies.nearest, i);

    // In both comparisons, 3 means that none of the rivals can reach the square.
    ShortVector among_friends = compare(queen, hn::ShiftRight<kKingBits>(rival));
    among_friends = hn::IfThenZeroElse(own < rival, among_friends);
    among_friends = hn::IfThenElse(rival == all(kFarthest), all(3), among_friends);
    const ShortVector against_enemy = hn::IfThenElse(
        enemy == all(kFarthest), all(3), compare(queen, hn::ShiftRight<kKingBits>(enemy)));
    ShortVector claim = hn::Min(queen, all(3)) * all(5) + hn::Min(king, all(4));
    claim = (claim * all(4) + among_friends) * all(4) + against_enemy;
    claim = claim * all(3) + compare(king, at(enemies.king, i));

    const auto near = hn::And(reached, hn::Or(queen < all(2), king < all(3)));
    hn::Store(claim, Shorts(), &claims[i]);
    append_where(hn::Or(controlled, near), i, lists.claims);
    append_where(own == all(0), i, lists.adjacent);
    append_where(queen == all(0), i, lists.in_reach);
    append_where(controlled, i, lists.controlled);
  }
  for (std::uint16_t& item : std::span(result.claims, lists.claims)) item = claims[item];
  result = lists;
}
