// Trains one net by stochastic gradient descent, on all cores.
#pragma once

#include <deque>

#include "training/losses.hpp"
#include "training/optimiser.hpp"

namespace otrera {

class Learner {
 public:
  Learner(Net net, Loss loss);

  const Net& net() const { return net_; }

  // Both return the mean loss.
  float learn(std::span<const Sample*> batch, float rate, std::uint64_t seed);
  float test(std::span<const Sample*> samples) { return run(samples, 0, false); }

 private:
  // The phases' copies of a parameter take one step together, and a smaller one each. So each
  // learns from all the samples.
  struct Group {
    Parameter parameter;
    Optimiser shared = {};
    std::array<Optimiser, kPhases> own = {};
  };

  float run(std::span<const Sample*> samples, std::uint64_t seed, bool with_gradient);
  std::vector<Row> take_gradient(std::size_t first, std::size_t rows);
  void descend(const Parameter& parameter, std::size_t first, std::span<const Row> step,
               float rate);
  void update(Group& group, float rate);

  LearningNet net_;
  Loss loss_;
  std::deque<FloatNet> threads_;
  std::vector<Group> groups_;  // A part of the table is one that has a single phase.
  std::size_t batches_ = 0;
};

}  // namespace otrera
