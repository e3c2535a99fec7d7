#include "training/first_weights.hpp"

#include <algorithm>
#include <amazons/random.hpp>

namespace otrera {

namespace {

constexpr std::size_t kValueBlocks = 0;
constexpr std::size_t kPolicyBlocks = 2;

constexpr float kLargestWeight = 0.2F;
constexpr float kLargestCountWeight = 0.05F;  // Counts are larger than activations.
constexpr float kFirstGate = 0.5F;

class Randomiser {
 public:
  explicit Randomiser(NetShape shape) : net_(shape) {}

  Net net() && {
    fill(0, {0, kFeatures, false, 1, 0});
    for (const Parameter& parameter : kCore.parameters()) {
      if (parameter.is_matrix) fill(net_.core_at(0), parameter);
    }
    net_.head == &kValueHead ? fill(net_.head_at(0), kValueHead.second) : fill_policy();
    for (std::size_t i = 0; i < net_.blocks; ++i) fill_block(net_.block_at(0, i));
    net_.copy_first_phase();
    return std::move(net_);
  }

 private:
  void fill(std::size_t part, const Parameter& parameter, float largest = kLargestWeight) {
    for (Row& row : std::span(net_.weights).subspan(part + parameter.first, parameter.rows)) {
      for (float& weight : row)
        weight = largest * (static_cast<float>(random_.below(2001)) / 1000 - 1);
    }
  }

  void fill_policy() {
    const PolicyPart& part = kPolicyHead;
    for (const Parameter& matrix :
         {part.from_square, part.from_amazon, part.steps.changes[0], part.steps.changes[1],
          part.arrows.changes[0], part.arrows.changes[1], part.arrow_key}) {
      fill(net_.head_at(0), matrix, kLargestCountWeight);
    }
  }

  void fill_block(std::size_t part) {
    Row* const rows = &net_.weights[part];
    for (const auto& side : kBlock.amazons.from) {
      for (std::size_t i = 0; i < kWidth; ++i) rows[side[0].first + i][i] = 1;
    }
    rows[kBlock.neighbour_gate.first].fill(kFirstGate);
    rows[kBlock.line_gate.first].fill(kFirstGate);
    fill(part, kBlock.hidden);
  }

  Net net_;
  amazons::Random random_{1};
};

// Copies the table, and the first rows of each phase.
Net with_rows_of(Net net, const Net& other, std::size_t phase_rows) {
  std::copy_n(other.weights.begin(), kFeatures, net.weights.begin());
  for (int phase = 0; phase < kPhases; ++phase)
    std::copy_n(&other.weights[other.core_at(phase)], phase_rows, &net.weights[net.core_at(phase)]);
  return net;
}

Net with_blocks(const Net& net, std::size_t blocks) {
  return with_rows_of(Randomiser({net.head, std::max(blocks, net.blocks)}).net(), net,
                      net.phase_rows());
}

}  // namespace

Weights untrained_weights() {
  return {Randomiser({&kValueHead, kValueBlocks}).net(),
          Randomiser({&kPolicyHead, kPolicyBlocks}).net()};
}

Weights grown(const Weights& weights) {
  return {with_blocks(weights.value, kValueBlocks),
          weights.policy.blocks == 0
              ? with_rows_of(untrained_weights().policy, weights.value, kCore.rows())
              : with_blocks(weights.policy, kPolicyBlocks)};
}

}  // namespace otrera
