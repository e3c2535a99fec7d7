#include "training/policy_trainer.hpp"

#include <algorithm>

#include "evaluation/softmax.hpp"

namespace otrera {

namespace {

// The targets are a softmax of q: a move whose q is this much lower is 1/e times as likely.
constexpr float kTemperature = 0.05F;

void add_to(PolicyUnits& sum, float factor, PolicyUnits units) {
  for (std::size_t unit = 0; unit < kPolicyUnits; ++unit) sum[unit] += factor * units[unit];
}

float change_of(const PolicySample& sample, std::size_t move, std::size_t count) {
  return static_cast<float>(sample.moves[move][count] - sample.base[count]);
}

float base_of(const PolicySample& sample, std::size_t count) {
  return kBaseCountScale * static_cast<float>(sample.base[count]);
}

}  // namespace

PolicySample make_policy_sample(const Board& board, std::span<const Move> moves,
                                std::span<const float> q_values) {
  PolicySample sample{};
  sample.phase = phase_of(board);
  MoveCounts counts{};
  for (std::size_t i = 0; i < moves.size(); ++i) {
    if (i % kBatch == 0) {
      const auto batch = moves.subspan(i, std::min(kBatch, moves.size() - i));
      all_kernels().front().count_after_moves(board, batch, counts);
    }
    PolicySample::Counts& own = i == 0 ? sample.base : sample.moves.emplace_back();
    for (std::size_t count = 0; count < kMoveCounts; ++count)
      own[count] = counts[count][i % kBatch];
  }
  for (const float q : q_values) sample.probabilities.push_back(q / kTemperature);
  softmax(sample.probabilities);
  return sample;
}

std::vector<float> PolicyTrainer::forward(const PolicySample& sample) {
  const PolicyWeights& weights = weights_[sample.phase];
  PolicyUnits bias = weights.bias;
  for (std::size_t i = 0; i < kMoveCounts; ++i)
    add_to(bias, base_of(sample, i), weights.on_base[i]);
  const PolicyLayer& layer = weights.on_changes;
  units_.clear();
  std::vector<float> scores;
  for (std::size_t move = 0; move < sample.moves.size(); ++move) {
    PolicyUnits units = bias;
    float score = 0;
    for (std::size_t i = 0; i < kMoveCounts; ++i) {
      add_to(units, change_of(sample, move, i), layer.hidden[i]);
      score += change_of(sample, move, i) * layer.skip[i];
    }
    for (std::size_t unit = 0; unit < kPolicyUnits; ++unit) {
      units[unit] = std::max(units[unit], 0.0F);
      score += units[unit] * layer.output[unit];
    }
    units_.push_back(units);
    scores.push_back(score);
  }
  softmax(scores);
  return scores;
}

float PolicyTrainer::train_step(const PolicySample& sample) {
  const std::vector<float> probabilities = forward(sample);
  const PolicyWeights& weights = weights_[sample.phase];
  PolicyWeights& gradient = gradient_[sample.phase];
  float loss = 0;
  PolicyUnits bias_gradients{};
  for (std::size_t move = 0; move < probabilities.size(); ++move) {
    loss += sample.probabilities[move] * std::log(sample.probabilities[move] / probabilities[move]);
    const float score_gradient = probabilities[move] - sample.probabilities[move];
    add_to(gradient.on_changes.output, score_gradient, units_[move]);
    PolicyUnits unit_gradients{};
    for (std::size_t unit = 0; unit < kPolicyUnits; ++unit) {
      unit_gradients[unit] =
          units_[move][unit] > 0 ? score_gradient * weights.on_changes.output[unit] : 0;
    }
    add_to(bias_gradients, 1, unit_gradients);
    for (std::size_t i = 0; i < kMoveCounts; ++i) {
      add_to(gradient.on_changes.hidden[i], change_of(sample, move, i), unit_gradients);
      gradient.on_changes.skip[i] += change_of(sample, move, i) * score_gradient;
    }
  }
  add_to(gradient.bias, 1, bias_gradients);
  for (std::size_t i = 0; i < kMoveCounts; ++i) {
    add_to(gradient.on_base[i], base_of(sample, i), bias_gradients);
  }
  return loss;
}

}  // namespace otrera
