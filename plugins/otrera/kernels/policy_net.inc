// The policy net's two heads, in integers. Each scores sibling moves by how they change some counts
// of squares, and by what the graph network has found out about their squares.

// Takes the moves a batch at a time. The first of all is the base, which the changes start from.
class MoveScorer {
 public:
  MoveScorer(const Board& board, const ShortRow* part, const Part::MoveHead& head,
             const ShortRow& context)
      : board_(board), part_(part), head_(head), bias_(context) {
    changes_.back() = {};
  }

  // `more` has a row for each move, to add to its first layer.
  void score(std::span<const Move> moves, bool has_base, const ShortRow* more, float* scores) {
    count_after_moves(board_, moves, counts_);
    if (has_base) take_base();
    pair_changes();
    multiply({changes_[0].data(), kPairs, 2, 2 * kBatch}, moves.size(),
             part_ + head_.changes[0].first, first_.data());
    for (std::size_t i = 0; i < moves.size(); ++i) {
      RowSum sum(first_[i]);
      sum.add(bias_);
      sum.add(more[i]);
      sum.relu();
      sum.store(first_[i]);
    }
    multiply({first_[0].data()}, moves.size(), part_ + head_.second.first, second_.data());
    for (std::size_t i = 0; i < moves.size(); ++i) {
      RowSum sum(second_[i]);
      sum.add(first_[i]);
      sum.add(part_[head_.second_bias.first]);
      sum.relu();
      sum.store(second_[i]);
      scores[i] =
          fraction_of(dot(second_[i], part_[head_.output.first]), kCoarseBits + kMatrixBits);
    }
  }

 private:
  // The last is only padding.
  static constexpr std::size_t kPairs = hwy::RoundUpTo(kMoveCounts / 2, kPairsAtOnce);

  void take_base() {
    for (std::size_t i = 0; i < kMoveCounts; ++i)
      base_[i] = static_cast<std::int16_t>(counts_[i][0] << kCoarseBits);
    multiply({base_.data(), kPairs}, 1, part_ + head_.base[0].first, first_.data());
    RowSum sum(bias_);
    sum.add(first_[0]);
    sum.add(part_[head_.bias.first]);
    sum.store(bias_);
  }

  void pair_changes() {
    for (std::size_t pair = 0; pair < kMoveCounts / 2; ++pair) {
      for (std::size_t lane = 0; lane < kBatch; lane += kShortLanes) {
        ShortVector two[2];
        EACH(i, 2) {
          const hn::RebindToUnsigned<Shorts> words;
          const auto counts = hn::BitCast(Shorts(), hn::Load(words, &counts_[2 * pair + i][lane]));
          two[i] = hn::ShiftLeft<kCoarseBits>(counts) - all(base_[2 * pair + i]);
        }
        hn::StoreInterleaved2(two[0], two[1], Shorts(), &changes_[pair][2 * lane]);
      }
    }
  }

  const Board& board_;
  const ShortRow* part_;
  const Part::MoveHead& head_;
  ShortRow bias_;
  MoveCounts counts_;
  std::array<std::int16_t, 2 * kPairs> base_{};
  alignas(64) std::array<std::array<std::int16_t, 2 * kBatch>, kPairs> changes_;
  std::array<ShortRow, kBatch> first_;
  std::array<ShortRow, kBatch> second_;
};

using KeyShorts = hn::CappedTag<std::int16_t, kKeyWidth>;
using KeyBytes = hn::Rebind<std::int8_t, KeyShorts>;

HWY_INLINE void narrow_to_key(const ShortRow& row, SquareKey& key) {
  ShortRow rounded;
  RowSum sum(row);
  sum.drop_bits<kCoarseBits - kKeyBits>();
  sum.store(rounded);
  for (std::size_t i = 0; i < kKeyWidth; i += hn::MaxLanes(KeyShorts()))
    hn::StoreU(hn::DemoteTo(KeyBytes(), hn::Load(KeyShorts(), &rounded[i])), KeyBytes(), &key[i]);
}

HWY_INLINE void widen_key(const SquareKey& key, ShortRow& row) {
  for (std::size_t i = 0; i < kKeyWidth; i += hn::MaxLanes(KeyShorts())) {
    const auto wide = hn::PromoteTo(KeyShorts(), hn::LoadU(KeyBytes(), &key[i]));
    hn::Store(hn::ShiftLeft<kCoarseBits - kKeyBits>(wide), KeyShorts(), &row[i]);
  }
}

HWY_INLINE std::size_t index_on(const Board& board, Square square) {
  return square.y * board.width() + square.x;
}

void score_steps(const QuantisedNet& net, const Board& board, const Graph& graph,
                 ShortLayers& layers, std::span<const Move> steps, SquareKey* keys, float* scores) {
  const GraphNet pass(net, graph, layers);
  const ShortRow* const part = &net.weights[net.head_at(graph.phase)];
  ShortRow context;
  multiply({pass.summary.data()}, 1, part + kPolicyHead.from_summary.first, &context);
  multiply({layers.squares[0].data()}, graph.squares, part + kPolicyHead.from_square.first,
           layers.hidden.data());
  multiply({layers.amazons[0][0].data(), kWidth / 2, 4 * kWidth}, graph.movers,
           part + kPolicyHead.from_amazon.first, &layers.hidden[graph.squares]);

  std::array<std::uint16_t, kNetSquares> row_at;
  for (std::size_t i = 0; i < graph.squares + graph.movers; ++i) {
    const int cell = i < graph.squares ? graph.cells[i] : graph.amazon[i - graph.squares].cell;
    const std::size_t square = index_on(board, square_in(cell));
    row_at[square] = i;
    narrow_to_key(layers.hidden[i], keys[square]);
  }

  MoveScorer scorer(board, part, kPolicyHead.steps, context);
  const Patterns& shapes = patterns();
  std::array<ShortRow, kBatch> more;
  more[0] = {};
  for (std::size_t first = 0; first < steps.size(); first += kBatch) {
    const auto batch = steps.subspan(first, std::min(kBatch, steps.size() - first));
    for (std::size_t i = first == 0 ? 1 : 0; i < batch.size(); ++i) {
      RowSum sum(part[kPolicyHead.steps.length.first + shapes.offset(batch[i].from, batch[i].to)]);
      sum.add(layers.hidden[row_at[index_on(board, batch[i].from)]]);
      sum.add(layers.hidden[row_at[index_on(board, batch[i].to)]]);
      sum.store(more[i]);
    }
    scorer.score(batch, first == 0, more.data(), scores + first);
  }
}

void score_arrows(const QuantisedNet& net, const Board& board, std::span<const Move> moves,
                  const SquareKey* keys, float* scores) {
  const ShortRow* const part = &net.weights[net.head_at(phase_of(board))];
  const auto [from, to, no_arrow] = moves.front();
  std::array<ShortRow, kBatch> wide_keys;
  std::array<ShortRow, kBatch> more;
  widen_key(keys[index_on(board, from)], wide_keys[0]);
  widen_key(keys[index_on(board, to)], wide_keys[1]);
  constexpr std::size_t kPairs = kKeyWidth / 2;
  multiply({wide_keys[0].data(), kPairs}, 1, part + kPolicyHead.origin_key.first, more.data());
  multiply({wide_keys[1].data(), kPairs}, 1, part + kPolicyHead.step_key.first, &more[1]);
  RowSum context(more[0]);
  context.add(more[1]);
  context.store(more[0]);

  MoveScorer scorer(board, part, kPolicyHead.arrows, more[0]);
  const Patterns& shapes = patterns();
  for (std::size_t first = 0; first < moves.size(); first += kBatch) {
    const auto batch = moves.subspan(first, std::min(kBatch, moves.size() - first));
    const std::size_t start = first == 0 ? 1 : 0;
    for (std::size_t i = start; i < batch.size(); ++i)
      widen_key(keys[index_on(board, batch[i].arrow)], wide_keys[i]);
    multiply({wide_keys[0].data(), kPairs}, batch.size(), part + kPolicyHead.arrow_key.first,
             more.data());
    for (std::size_t i = start; i < batch.size(); ++i) {
      RowSum sum(more[i]);
      sum.add(part[kPolicyHead.arrows.length.first + shapes.offset(to, batch[i].arrow)]);
      sum.add(part[kPolicyHead.arrow_from_origin.first + shapes.offset(from, batch[i].arrow)]);
      sum.store(more[i]);
    }
    scorer.score(batch, first == 0, more.data(), scores + first);
  }
}
