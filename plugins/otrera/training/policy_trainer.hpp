#pragma once

#include "evaluation/policy_net.hpp"
#include "training/adam.hpp"

namespace otrera {

// Sibling steps, or sibling arrows, and how often each should be chosen.
struct PolicyLesson {
  using Counts = std::array<std::uint8_t, kMoveCounts>;

  Counts base;
  std::vector<Counts> choices;
  std::vector<float> chances;
};

// `moves` begins with the base, and `worths` has one for each of the rest.
PolicyLesson make_policy_lesson(const Position& position, std::span<const Move> moves,
                                std::span<const float> worths);

class PolicyTrainer {
 public:
  explicit PolicyTrainer(PolicyWeights& weights) : weights_(weights) {}

  // Adds the lesson's gradient to the batch, and returns the loss.
  float study(const PolicyLesson& lesson);
  void end_batch(float rate) { adam_.step(floats_of(weights_), floats_of(gradient_), rate); }

  const PolicyWeights& gradient() const { return gradient_; }

 private:
  std::vector<float> choose(const PolicyLesson& lesson);

  PolicyWeights& weights_;
  PolicyWeights gradient_{};
  Adam adam_;
  std::vector<PolicyUnits> units_;
};

}  // namespace otrera
