#pragma once

#include <cmath>
#include <span>
#include <vector>

namespace otrera {

// Every net here is a struct of nothing but floats.
template <class Net>
std::span<float> floats_of(Net& net) {
  return {reinterpret_cast<float*>(&net), sizeof net / sizeof(float)};
}

// The AdamW optimiser: Adam, with the weight decay applied apart from the gradient.
class Adam {
 public:
  // Updates the weights, and then clears the gradient.
  void step(std::span<float> weights, std::span<float> gradient, float learning_rate) {
    mean_.resize(weights.size());
    square_.resize(weights.size());
    // The running squares start at zero, so the first steps are made small.
    learning_rate *= std::min(1.0F, static_cast<float>(++steps_) / kWarmUpSteps);
    for (std::size_t i = 0; i < weights.size(); ++i) {
      // kTiny keeps the averages of unused weights from decaying into slow subnormal numbers.
      mean_[i] += (gradient[i] + kTiny - mean_[i]) * kMeanRate;
      square_[i] += (gradient[i] * gradient[i] + kTiny - square_[i]) * kSquareRate;
      weights[i] -=
          learning_rate * (mean_[i] / (std::sqrt(square_[i]) + kEpsilon) + kDecay * weights[i]);
      gradient[i] = 0;
    }
  }

 private:
  static constexpr float kWarmUpSteps = 300;
  static constexpr float kMeanRate = 0.1F;
  static constexpr float kSquareRate = 0.005F;
  static constexpr float kEpsilon = 1e-3F;  // Gradients are sums over a batch, not means.
  static constexpr float kDecay = 0.01F;
  static constexpr float kTiny = 1e-12F;

  std::vector<float> mean_;
  std::vector<float> square_;
  std::size_t steps_ = 0;
};

}  // namespace otrera
