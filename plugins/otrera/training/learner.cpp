#include "training/learner.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "training/parallel.hpp"

namespace otrera {

namespace {

constexpr float kWarmUpBatches = 60;
constexpr float kWeightDecay = 0.04F;
constexpr float kOwnRateScale = 0.15F;
constexpr std::size_t kTableRowsPerGroup = 512;
constexpr std::size_t kMostThreads = 16;  // With more, each would get too little of a batch.

void add_rows(std::span<Row> sum, std::span<const Row> rows) {
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const Row more = rows[row];
    for (std::size_t i = 0; i < kWidth; ++i) sum[row][i] += more[i];
  }
}

}  // namespace

Learner::Learner(Net net, Loss loss) : net_(std::move(net)), loss_(loss) {
  while (threads_.size() < std::min(cores(), kMostThreads)) threads_.emplace_back(net_);
  for (std::size_t first = 0; first < kFeatures; first += kTableRowsPerGroup)
    groups_.push_back({{first, std::min(kTableRowsPerGroup, kFeatures - first), false, 1, 0}});
  net_.for_each_parameter(0, [&](Parameter parameter, std::size_t at) {
    parameter.first = at;
    groups_.push_back({parameter});
  });
}

float Learner::run(std::span<const Sample*> samples, std::uint64_t seed, bool with_gradient) {
  std::ranges::stable_sort(samples, {}, &Sample::phase);  // One phase's weights fit in the cache.
  std::vector<double> losses(threads_.size());
  on_all_cores(threads_.size(), [&](std::size_t thread) {
    amazons::Random random(amazons::derive_seed(seed, thread));
    double loss = 0;
    for (std::size_t i = thread; i < samples.size(); i += threads_.size()) {
      loss += loss_(threads_[thread], *samples[i], random);
      if (with_gradient) threads_[thread].backward();
    }
    losses[thread] = loss;
  });
  return static_cast<float>(std::reduce(losses.begin(), losses.end()) /
                            static_cast<double>(samples.size()));
}

float Learner::learn(std::span<const Sample*> batch, float rate, std::uint64_t seed) {
  const float loss = run(batch, seed, true);
  rate *= std::min(1.0F, static_cast<float>(++batches_) / kWarmUpBatches);
  on_all_cores(groups_.size(), [&](std::size_t i) { update(groups_[i], rate); });
  return loss;
}

std::vector<Row> Learner::take_gradient(std::size_t first, std::size_t rows) {
  std::vector<Row> sum(rows);
  for (FloatNet& thread : threads_) {
    const auto gradient = std::span(thread.gradient()).subspan(first, rows);
    add_rows(sum, gradient);
    std::ranges::fill(gradient, Row{});
  }
  return sum;
}

void Learner::descend(const Parameter& parameter, std::size_t first, std::span<const Row> step,
                      float rate) {
  const auto weights = std::span(net_.weights).subspan(first, step.size());
  const float largest = largest_weight_of(parameter);
  for (std::size_t row = 0; row < step.size(); ++row) {
    const Row down = step[row];
    for (std::size_t i = 0; i < kWidth; ++i) {
      const float weight = weights[row][i] - rate * (down[i] + kWeightDecay * weights[row][i]);
      weights[row][i] = std::max(std::min(weight, largest), -largest);
    }
  }
}

void Learner::update(Group& group, float rate) {
  const Parameter& parameter = group.parameter;
  if (parameter.first < kFeatures) {
    std::vector<Row> step = take_gradient(parameter.first, parameter.rows);
    group.shared.find_step(step, false);
    return descend(parameter, parameter.first, step, rate);
  }
  const auto first_of = [&](int phase) { return parameter.first + phase * net_.phase_rows(); };
  std::vector<Row> shared(parameter.rows);
  for (int phase = 0; phase < kPhases; ++phase) {
    std::vector<Row> own = take_gradient(first_of(phase), parameter.rows);
    add_rows(shared, own);
    group.own[phase].find_step(own, parameter.is_matrix);
    descend(parameter, first_of(phase), own, kOwnRateScale * rate);
  }
  group.shared.find_step(shared, parameter.is_matrix);
  for (int phase = 0; phase < kPhases; ++phase) {
    descend(parameter, first_of(phase), shared, rate);
    net_.transpose(parameter, first_of(phase));
  }
}

}  // namespace otrera
