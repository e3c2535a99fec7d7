#pragma once

#include <memory>

#include "evaluation/value_net.hpp"
#include "training/adam.hpp"

namespace otrera {

struct ValueLesson {
  Position position;
  Forecast target;
};

class ValueTrainer {
 public:
  explicit ValueTrainer(ValueWeights& weights);

  // Adds the lesson's gradient to the batch, and returns the loss.
  float study(const ValueLesson& lesson);
  void end_batch(float rate);

  const ValueWeights& gradient() const { return *gradient_; }

 private:
  void run_backwards(const Stage& stage);
  void transpose_matrices();

  const Kernels& kernels_ = all_kernels().front();
  ValueWeights& weights_;
  std::unique_ptr<ValueWeights> gradient_ = std::make_unique<ValueWeights>();
  std::vector<Matrix> transposed_;
  Adam adam_;
  Graph graph_;
  Activations layers_;
  Activations slopes_;
};

}  // namespace otrera
