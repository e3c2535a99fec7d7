// The graph network that both nets begin with, in integers, and the value net's head.
// training/float_net.cpp has the same in floats.

class GraphNet {
 public:
  GraphNet(const QuantisedNet& net, const Graph& graph, ShortLayers& layers)
      : table_(net.weights.data()),
        core_(table_ + net.core_at(graph.phase)),
        graph_(graph),
        layers_(layers) {
    embed_amazons();
    send_from_amazons(core_, kCore.amazon_message);
    embed_squares();
    update_squares();
    for (std::size_t i = 0; i < net.blocks; ++i) run_block(table_ + net.block_at(graph.phase, i));
    update_amazons(core_, kCore.amazons);
    summarise();
  }

  // The sums of all squares, of the mover's amazons and of the others.
  std::array<ShortRow, 3> sums;
  ShortRow summary;

 private:
  HWY_INLINE RowSum around(int cell, const ShortRow* rows) const {
    RowSum sum;
    EACH(i, kRing.size()) sum.add(rows[graph_.square_at[cell + kRing[i]]]);
    return sum;
  }

  HWY_INLINE RowSum from_nearest_amazons(std::size_t square) const {
    RowSum sum(layers_.amazon_messages[graph_.sides[0].amazon[square]]);
    sum.add(layers_.amazon_messages[graph_.sides[1].amazon[square]]);
    return sum;
  }

  template <class RowOf>
  HWY_INLINE RowSum sum_over(const SquareBits& squares, RowOf row_of) const {
    RowSum sum;
    for (std::size_t first = 0; first < graph_.squares; first += 64) {
      for (std::uint64_t left = squares[first / 64]; left != 0; left &= left - 1)
        sum.add(row_of(first + std::countr_zero(left)));
    }
    return sum;
  }

  // Each amazon's first `rows` rows times its side's matrices.
  void multiply_amazons(std::size_t rows, const ShortRow* movers, const ShortRow* others) {
    const std::size_t split = graph_.movers;
    const auto inputs = [&](std::size_t first) {
      return Inputs{layers_.amazons[first][0].data(), rows * kWidth / 2, 4 * kWidth};
    };
    multiply(inputs(0), split, movers, layers_.amazon_messages.data());
    multiply(inputs(split), graph_.amazons - split, others, &layers_.amazon_messages[split]);
  }

  void send_from_amazons(const ShortRow* part, const std::array<Parameter, 2>& message) {
    multiply_amazons(1, part + message[0].first, part + message[1].first);
  }

  void embed_amazons() {
    for (std::size_t i = 0; i < graph_.amazons; ++i) {
      const AmazonNode& node = graph_.amazon[i];
      RowSum sum = sum_over(node.claimed, [&](std::size_t square) -> const ShortRow& {
        return table_[node.claims[square]];
      });
      for (std::size_t j = 0; j < graph_.features_of_amazon(); ++j)
        sum.add(table_[node.features[j]]);
      sum.relu();
      sum.store(layers_.amazons[i][0]);
    }
  }

  void embed_squares() {
    const std::size_t squares = graph_.squares;
    for (std::size_t i = 0; i < squares; ++i) {
      RowSum sum = from_nearest_amazons(i);
      EACH(j, graph_.square_features.size()) sum.add(table_[graph_.square_features[j][i]]);
      sum.relu();
      sum.store(layers_.squares[i]);
    }
  }

  void update_squares() {
    const std::size_t squares = graph_.squares;
    multiply({layers_.squares[0].data()}, squares, core_ + kCore.square_message.first,
             layers_.square_messages.data());
    for (std::size_t i = 0; i < squares; ++i) {
      RowSum sum = around(graph_.cells[i], layers_.square_messages.data());
      sum.add(layers_.squares[i]);
      sum.relu();
      sum.drop_bits<kFineBits - kCoarseBits>();
      sum.store(layers_.squares[i]);
    }
  }

  void update_amazons(const ShortRow* part, const Part::AmazonUpdate& update) {
    const auto square = [&](std::size_t i) -> const ShortRow& { return layers_.squares[i]; };
    for (std::size_t i = 0; i < graph_.amazons; ++i) {
      const AmazonNode& node = graph_.amazon[i];
      around(node.cell, layers_.squares.data()).store(layers_.amazons[i][1]);
      sum_over(node.in_reach, square).store(layers_.amazons[i][2]);
      sum_over(node.controlled, square).store(layers_.amazons[i][3]);
    }
    multiply_amazons(4, part + update.from[0][0].first, part + update.from[1][0].first);
    for (std::size_t i = 0; i < graph_.amazons; ++i) {
      RowSum sum(layers_.amazon_messages[i]);
      sum.add(part[update.bias.first + graph_.side_of(i)]);
      sum.relu();
      sum.store(layers_.amazons[i][0]);
    }
  }

  // Gives each square its own row, its neighbours' and those of the four open lines through it.
  void mix_squares(const ShortRow* block) {
    const std::size_t squares = graph_.squares;
    for (std::size_t i = 0; i < squares; ++i) {
      const std::int16_t* const here = &graph_.square_at[graph_.cells[i]];
      EACH(way, kLineSteps.size()) {
        RowSum so_far(layers_.lines[here[-kLineSteps[way]]][way]);
        so_far.add(layers_.squares[i]);
        so_far.store(layers_.lines[i][way]);
      }
    }
    for (std::size_t i = squares; i-- > 0;) {
      const std::int16_t* const here = &graph_.square_at[graph_.cells[i]];
      RowSum lines;
      EACH(way, kLineSteps.size()) {
        // No number is negative, so the sum at a line's end is the largest.
        RowSum whole(layers_.lines[here[kLineSteps[way]]][way]);
        whole.raise_to(layers_.lines[i][way]);
        whole.store(layers_.lines[i][way]);
        lines.add(whole);
      }
      RowSum sum(layers_.squares[i]);
      sum.add_gated(around(graph_.cells[i], layers_.squares.data()),
                    block[kBlock.neighbour_gate.first]);
      sum.add_gated(lines, block[kBlock.line_gate.first]);
      sum.store(layers_.square_messages[i]);
    }
  }

  void run_block(const ShortRow* block) {
    const std::size_t squares = graph_.squares;
    update_amazons(block, kBlock.amazons);
    send_from_amazons(block, kBlock.amazon_message);
    mix_squares(block);
    multiply({layers_.square_messages[0].data()}, squares, block + kBlock.hidden.first,
             layers_.hidden.data());
    for (std::size_t i = 0; i < squares; ++i) {
      RowSum sum = from_nearest_amazons(i);
      sum.add(layers_.hidden[i]);
      sum.add(block[kBlock.bias.first]);
      sum.relu();
      sum.store(layers_.hidden[i]);
    }
    multiply({layers_.hidden[0].data()}, squares, block + kBlock.output.first,
             layers_.square_messages.data());
    for (std::size_t i = 0; i < squares; ++i) {
      RowSum sum(layers_.squares[i]);
      sum.add(layers_.square_messages[i]);
      sum.relu();
      sum.store(layers_.squares[i]);
    }
  }

  void summarise() {
    RowSum squares;
    for (const ShortRow& row : std::span(layers_.squares).first(graph_.squares)) squares.add(row);
    squares.store(sums[0]);
    RowSum movers;
    for (std::size_t i = 0; i < graph_.movers; ++i) movers.add(layers_.amazons[i][0]);
    movers.store(sums[1]);
    RowSum others;
    for (std::size_t i = graph_.movers; i < graph_.amazons; ++i) others.add(layers_.amazons[i][0]);
    others.store(sums[2]);

    multiply({sums[0].data(), sums.size() * kWidth / 2}, 1, core_ + kCore.summary[0].first,
             &summary);
    RowSum sum(summary);
    for (const std::int16_t feature : graph_.board_features) sum.add(table_[feature]);
    sum.relu();
    sum.store(summary);
  }

  const ShortRow* table_;
  const ShortRow* core_;
  const Graph& graph_;
  ShortLayers& layers_;
};

HWY_INLINE float fraction_of(std::uint32_t total, int bits) {
  return static_cast<float>(static_cast<std::int32_t>(total)) / static_cast<float>(1 << bits);
}

NetOutputs run_value_net(const QuantisedNet& net, const Graph& graph, ShortLayers& layers) {
  const GraphNet pass(net, graph, layers);
  const ShortRow* const head = &net.weights[net.head_at(graph.phase)];
  ShortRow second;
  multiply({pass.summary.data()}, 1, head + kValueHead.second.first, &second);
  RowSum sum(second);
  sum.add(head[kValueHead.second_bias.first]);
  sum.relu();
  sum.store(second);

  NetOutputs outputs;
  EACH(out, outputs.size()) {
    std::uint32_t total = dot(second, head[kValueHead.outputs.back().first + out]);
    EACH(i, pass.sums.size()) total += dot(pass.sums[i], head[kValueHead.outputs[i].first + out]);
    outputs[out] = fraction_of(total, kFineBits + kMatrixBits);
  }
  return outputs;
}
