#pragma once

#include <memory>

#include "evaluation/value_net.hpp"
#include "training/adam.hpp"

namespace otrera {

struct ValueSample {
  Position position;
  Value target;
};

class ValueTrainer {
 public:
  explicit ValueTrainer(ValueWeights& weights);

  // Adds the sample's gradient to the batch, and returns its loss. `end_batch` changes the weights.
  float train_step(const ValueSample& sample);
  void end_batch(float learning_rate);

  const ValueWeights& gradient() const { return *gradient_; }

 private:
  void backpropagate(const Stage& stage);
  void transpose_matrices();

  const Kernels& kernels_ = all_kernels().front();
  ValueWeights& weights_;
  std::unique_ptr<ValueWeights> gradient_ = std::make_unique<ValueWeights>();
  std::vector<Matrix> transposed_;
  Adam adam_;
  Graph graph_;
  Activations layers_;
  Activations layer_gradients_;
};

}  // namespace otrera
