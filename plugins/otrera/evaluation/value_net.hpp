// The value net. Amazons tell squares about themselves, squares tell their neighbours, and amazons
// hear back from the squares around them; then all are summed. It is written as a list of stages,
// which the trainer runs backwards.
#pragma once

#include "evaluation/graph.hpp"

namespace otrera {

enum class Layer : std::uint8_t {
  // A row for each amazon.
  amazon,
  note,
  beside,
  in_reach,
  in_charge,
  informed_amazon,
  // A row for each square.
  square,
  offer,
  informed_square,
  // One row.
  all_squares,
  movers,
  others,
  head,
  second_head,
  output,
  // The learned rows of the features.
  table,
};

struct Stage {
  enum class Kind : std::uint8_t { gather, multiply, rectify };

  Kind kind;
  Layer result;
  Layer source = result;
  Lists Graph::* lists = nullptr;
  float scale = 1;         // Keeps a sum of many rows about as large as one.
  bool adds = false;       // An earlier stage has written to the result.
  std::size_t matrix = 0;  // Amazons have two: the mover's, and then the other side's.
};

constexpr bool is_of_amazons(Layer layer) { return layer < Layer::square; }

inline constexpr auto kStages = [] {
  using enum Layer;
  using enum Stage::Kind;
  auto stages = std::to_array<Stage>({
      {gather, amazon, table, &Graph::claim_features, 0.25F},
      {gather, amazon, table, &Graph::amazon_features, 0.5F},
      {rectify, amazon},
      {multiply, note, amazon},
      {gather, square, table, &Graph::square_features},
      {gather, square, note, &Graph::nearest_amazons, 0.5F},
      {rectify, square},
      {multiply, offer, square},
      {gather, informed_square, square, &Graph::itself},
      {gather, informed_square, offer, &Graph::neighbours, 0.25F},
      {rectify, informed_square},
      {gather, beside, informed_square, &Graph::squares_beside, 0.25F},
      {gather, in_reach, informed_square, &Graph::squares_in_reach, 0.125F},
      {gather, in_charge, informed_square, &Graph::squares_in_charge, 0.125F},
      {gather, informed_amazon, table, &Graph::side_feature},
      {multiply, informed_amazon, amazon},
      {multiply, informed_amazon, beside},
      {multiply, informed_amazon, in_reach},
      {multiply, informed_amazon, in_charge},
      {rectify, informed_amazon},
      {gather, all_squares, informed_square, &Graph::all_squares, 0.0625F},
      {gather, movers, informed_amazon, &Graph::mover_amazons, 0.5F},
      {gather, others, informed_amazon, &Graph::other_amazons, 0.5F},
      {gather, head, table, &Graph::board_features},
      {multiply, head, all_squares},
      {multiply, head, movers},
      {multiply, head, others},
      {rectify, head},
      {gather, second_head, table, &Graph::constant_feature},
      {multiply, second_head, head},
      {rectify, second_head},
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

// For the side to move.
struct alignas(8) Forecast {  // So that Clang, too, can load one atomically.
  float lead;     // The moves that it will have left over when the other has none; never 0.
  float outcome;  // From -1 for a sure loss to 1 for a sure win.

  Forecast operator-() const { return {-lead, -outcome}; }

  // What a search maximises. The lead still tells moves apart once the outcome is plain.
  float worth() const { return outcome + 0.04F * lead; }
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

// visit(first row, number of rows, matrix) for each matrix of a multiplying stage.
template <class Visit>
void for_each_matrix(const Stage& stage, const Graph& graph, std::size_t rows, Visit visit) {
  const std::size_t split = is_of_amazons(stage.result) ? graph.survey.movers : rows;
  if (split > 0) visit(0, split, stage.matrix);
  if (rows > split) visit(split, rows - split, stage.matrix + 1);
}

// The net corrects the territory. These turn its two outputs into squares, and into log odds.
inline constexpr float kSquaresPerOutput = 4;
inline constexpr float kLogOddsPerSquare = 0.25F;

Forecast run_value_net(const Kernels& kernels, const ValueWeights& weights, const Graph& graph,
                       Activations& layers);

}  // namespace otrera
