// Territory on boards of any size.

template <class Word, int kRanks>
void leads_on(const Bitboards& board, std::span<const Move> moves, int* by_queen, int* by_king) {
  using Squares = Plane<Word, kRanks>;
  for (std::size_t first = 0; first < moves.size(); first += Squares::kLanes) {
    const AfterMoves<Squares> after(board, moves.subspan(first));
    for (int* const leads : {by_queen, by_king}) {
      Race race(after);
      for (Squares reached = Squares::empty();; reached = race.mine | race.theirs) {
        leads == by_queen ? race.by_queen(after.open) : race.by_king(after.open);
        if (!((race.mine | race.theirs) - reached).any()) break;
      }
      std::array<Word, Squares::kLanes> lanes{};
      hn::StoreU(race.won.count() - race.lost.count(), typename Squares::Tag(), lanes.data());
      for (std::size_t i = 0; i < std::min(lanes.size(), moves.size() - first); ++i) {
        leads[first + i] = static_cast<std::int16_t>(lanes[i]);
      }
    }
  }
}

// The narrower the words, the more lanes there are.
void leads_after_moves(const Bitboards& board, std::span<const Move> moves, int* by_queen,
                       int* by_king) {
  const int size = std::max(board.width, board.height);
  if (size <= 16) return leads_on<std::uint16_t, 16>(board, moves, by_queen, by_king);
  if (size <= 32) return leads_on<std::uint32_t, 32>(board, moves, by_queen, by_king);
  leads_on<std::uint64_t, amazons::kMaxBoardSize>(board, moves, by_queen, by_king);
}
