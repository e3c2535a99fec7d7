// The value net is a graph network with three rounds of message passing: amazon to square, square
// to square, and square to amazon. The results are summed and passed through a small head. The net
// is written as a list of stages, which the trainer runs backwards to find the gradient.
#pragma once

#include "evaluation/graph.hpp"

namespace otrera {

enum class Layer : std::uint8_t {
  // A row for each amazon.
  amazon,
  amazon_message,
  adjacent,
  in_reach,
  controlled,
  updated_amazon,
  // A row for each square.
  square,
  square_message,
  updated_square,
  // One row.
  all_squares,
  movers,
  others,
  head,
  second_head,
  output,
  // The embedding table, with a learned row for each feature.
  table,
};

struct Stage {
  enum class Kind : std::uint8_t { gather, multiply, relu };

  Kind kind;
  Layer result;
  Layer source = result;
  Lists Graph::* lists = nullptr;
  float scale = 1;    // Keeps a sum of many rows about as large as one.
  bool adds = false;  // An earlier stage has written to the result.
  // A layer of amazons uses two matrices: this one for the mover's, and the next for the other
  // side's.
  std::size_t matrix = 0;
};

constexpr bool is_of_amazons(Layer layer) { return layer < Layer::square; }

inline constexpr auto kStages = [] {
  using enum Layer;
  using enum Stage::Kind;
  auto stages = std::to_array<Stage>({
      {gather, amazon, table, &Graph::claim_features, 0.25F},
      {gather, amazon, table, &Graph::amazon_features, 0.5F},
      {relu, amazon},
      {multiply, amazon_message, amazon},
      {gather, square, table, &Graph::square_features},
      {gather, square, amazon_message, &Graph::nearest_amazons, 0.5F},
      {relu, square},
      {multiply, square_message, square},
      {gather, updated_square, square, &Graph::itself},
      {gather, updated_square, square_message, &Graph::neighbours, 0.25F},
      {relu, updated_square},
      {gather, adjacent, updated_square, &Graph::adjacent_squares, 0.25F},
      {gather, in_reach, updated_square, &Graph::squares_in_reach, 0.125F},
      {gather, controlled, updated_square, &Graph::controlled_squares, 0.125F},
      {gather, updated_amazon, table, &Graph::side_feature},
      {multiply, updated_amazon, amazon},
      {multiply, updated_amazon, adjacent},
      {multiply, updated_amazon, in_reach},
      {multiply, updated_amazon, controlled},
      {relu, updated_amazon},
      {gather, all_squares, updated_square, &Graph::all_squares, 0.0625F},
      {gather, movers, updated_amazon, &Graph::mover_amazons, 0.5F},
      {gather, others, updated_amazon, &Graph::other_amazons, 0.5F},
      {gather, head, table, &Graph::board_features},
      {multiply, head, all_squares},
      {multiply, head, movers},
      {multiply, head, others},
      {relu, head},
      {gather, second_head, table, &Graph::constant_feature},
      {multiply, second_head, head},
      {relu, second_head},
      {multiply, output, all_squares},
      {multiply, output, movers},
      {multiply, output, others},
      {multiply, output, second_head},
  });
  std::size_t matrices = 0;
  for (std::size_t i = 0; i < stages.size(); ++i) {
    stages[i].adds = i > 0 && stages[i - 1].result == stages[i].result;
    stages[i].matrix = matrices;
    if (stages[i].kind == multiply) matrices += is_of_amazons(stages[i].result) ? 2 : 1;
  }
  return stages;
}();

using Matrix = std::array<Row, kWidth>;

struct ValueWeights {
  std::array<Row, kFeatures> table;
  std::array<Matrix, kStages.back().matrix + 1> matrices;
};

// The value of a position, for the side to move.
struct alignas(8) Value {  // So that Clang, too, can load one atomically.
  float lead;     // The expected margin in moves when the game ends. A counted one is never 0.
  float outcome;  // From -1 for a sure loss to 1 for a sure win.

  Value operator-() const { return {-lead, -outcome}; }

  // What the search maximises. The lead still tells moves apart once the outcome is clear.
  float q() const { return outcome + 0.04F * lead; }
};

// The rows of every layer but the table, for one position.
class Activations {
 public:
  void shape_for(const Graph& graph);
  std::span<Row> operator[](Layer layer) {
    const auto i = static_cast<std::size_t>(layer);
    return {&rows_[starts_[i]], starts_[i + 1] - starts_[i]};
  }
  std::span<Row> all() { return {rows_.data(), starts_.back()}; }

 private:
  static constexpr auto kLayers = static_cast<std::size_t>(Layer::table);

  std::vector<Row> rows_ = std::vector<Row>(kLayers * kNetSquares);
  std::array<std::size_t, kLayers + 1> starts_{};
};

// Calls visit(first row, number of rows, matrix) for each matrix of a multiplying stage.
template <class Visit>
void for_each_matrix(const Stage& stage, const Graph& graph, std::size_t rows, Visit visit) {
  const std::size_t split = is_of_amazons(stage.result) ? graph.distance_map.movers : rows;
  if (split > 0) visit(0, split, stage.matrix);
  if (rows > split) visit(split, rows - split, stage.matrix + 1);
}

// The net predicts a correction to the territory count. These constants turn its two outputs into
// squares and into log odds.
inline constexpr float kSquaresPerOutput = 4;
inline constexpr float kLogOddsPerSquare = 0.25F;

Value run_value_net(const Kernels& kernels, const ValueWeights& weights, const Graph& graph,
                    Activations& layers);

}  // namespace otrera
