#include "evaluation/value_net.hpp"

#include <cmath>

namespace otrera {

void Activations::shape_for(const Graph& graph) {
  for (std::size_t i = 0; i < kLayers; ++i) {
    const auto layer = static_cast<Layer>(i);
    const std::size_t rows = layer < Layer::all_squares ? graph.distance_map.squares : 1;
    starts_[i + 1] = starts_[i] + (is_of_amazons(layer) ? graph.distance_map.amazons : rows);
  }
}

Value run_value_net(const Kernels& kernels, const ValueWeights& weights, const Graph& graph,
                    Activations& layers) {
  layers.shape_for(graph);
  for (const Stage& stage : kStages) {
    const std::span<Row> result = layers[stage.result];
    const Row* const source =
        stage.source == Layer::table ? weights.table.data() : layers[stage.source].data();
    switch (stage.kind) {
      case Stage::Kind::gather:
        kernels.gather(result.data(), source, (graph.*stage.lists).view(), stage.scale, stage.adds);
        break;
      case Stage::Kind::multiply:
        for_each_matrix(stage, graph, result.size(),
                        [&](std::size_t first, std::size_t rows, std::size_t matrix) {
                          kernels.multiply(result.subspan(first, rows),
                                           {source[first].data(), kWidth, 1},
                                           weights.matrices[matrix], stage.adds);
                        });
        break;
      case Stage::Kind::relu:
        kernels.relu(result, source);
        break;
    }
  }
  const Row& output = layers[Layer::output].front();
  const float lead = static_cast<float>(graph.territory_lead) + kSquaresPerOutput * output[0];
  return {lead, std::tanh((kLogOddsPerSquare * lead + output[1]) / 2)};
}

}  // namespace otrera
