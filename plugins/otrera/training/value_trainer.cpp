#include "training/value_trainer.hpp"

#include <algorithm>
#include <ranges>

namespace otrera {

namespace {

// The lead's loss is quadratic up to this many squares, and linear beyond.
constexpr float kUsualError = 3;
constexpr float kLeadWeight = 0.03F;

// Once a game is lopsided, its exact lead hardly matters.
float importance_of(float lead) { return 1 / (1 + lead * lead / 200); }

}  // namespace

ValueTrainer::ValueTrainer(ValueWeights& weights) : weights_(weights) { transpose_matrices(); }

float ValueTrainer::study(const ValueLesson& lesson) {
  graph_.describe(kernels_, lesson.position);
  const Forecast guess = run_value_net(kernels_, weights_, graph_, layers_);
  const float lead_weight = kLeadWeight * importance_of(lesson.target.lead);
  const float miss = guess.lead - lesson.target.lead;
  const float capped_miss = std::clamp(miss, -kUsualError, kUsualError);
  const float odds_slope = (guess.outcome - lesson.target.outcome) / 2;  // Of the cross entropy.

  slopes_.shape_for(graph_);
  std::ranges::fill(slopes_.all(), Row{});
  Row& output = slopes_[Layer::output].front();
  output[0] = kSquaresPerOutput * (lead_weight * capped_miss + kLogOddsPerSquare * odds_slope);
  output[1] = odds_slope;
  for (const Stage& stage : kStages | std::views::reverse) run_backwards(stage);

  const float chance = std::clamp((1 + guess.outcome) / 2, 1e-6F, 1 - 1e-6F);
  return lead_weight * capped_miss * (miss - capped_miss / 2) -
         std::lerp(std::log(1 - chance), std::log(chance), (1 + lesson.target.outcome) / 2);
}

void ValueTrainer::run_backwards(const Stage& stage) {
  const std::span<Row> slopes = slopes_[stage.result];
  switch (stage.kind) {
    case Stage::Kind::gather:
      kernels_.scatter(
          slopes.data(),
          stage.source == Layer::table ? gradient_->table.data() : slopes_[stage.source].data(),
          (graph_.*stage.lists).view(), stage.scale);
      break;
    case Stage::Kind::multiply:
      for_each_matrix(stage, graph_, slopes.size(),
                      [&](std::size_t first, std::size_t rows, std::size_t matrix) {
                        kernels_.multiply(slopes_[stage.source].subspan(first, rows),
                                          {slopes[first].data(), kWidth, 1}, transposed_[matrix],
                                          true);
                        kernels_.multiply(gradient_->matrices[matrix],
                                          {layers_[stage.source][first].data(), 1, kWidth},
                                          slopes.subspan(first, rows), true);
                      });
      break;
    case Stage::Kind::rectify:
      kernels_.rectify(slopes, layers_[stage.result].data());
      break;
  }
}

void ValueTrainer::end_batch(float rate) {
  adam_.step(floats_of(weights_), floats_of(*gradient_), rate);
  transpose_matrices();
}

void ValueTrainer::transpose_matrices() {
  transposed_.resize(weights_.matrices.size());
  for (std::size_t matrix = 0; matrix < transposed_.size(); ++matrix) {
    for (std::size_t i = 0; i < kWidth; ++i) {
      for (std::size_t j = 0; j < kWidth; ++j) {
        transposed_[matrix][i][j] = weights_.matrices[matrix][j][i];
      }
    }
  }
}

}  // namespace otrera
