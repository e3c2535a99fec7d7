#include "evaluation/policy_net.hpp"

#include <algorithm>

namespace otrera {

namespace {

// The net's inputs are each move's counts less the base's. Folding that subtraction into the bias,
// once, lets the kernel work on the plain counts.
PolicyUnits bias_at_base(const PolicyWeights& weights, const MoveCounts& counts) {
  PolicyUnits bias = weights.bias;
  for (std::size_t i = 0; i < kMoveCounts; ++i) {
    const float base = counts[i][0];
    for (std::size_t unit = 0; unit < kPolicyUnits; ++unit) {
      bias[unit] +=
          base * (kBaseCountScale * weights.on_base[i][unit] - weights.on_changes.hidden[i][unit]);
    }
  }
  return bias;
}

}  // namespace

void run_policy_net(const Kernels& kernels, const PolicyWeights& weights, const Bitboards& board,
                    std::span<const Move> moves, std::vector<float>& scores) {
  scores.resize(moves.size() + kBatch);
  MoveCounts counts{};
  PolicyUnits bias{};
  for (std::size_t first = 0; first < moves.size(); first += kBatch) {
    kernels.count_after_moves(board, moves.subspan(first, std::min(kBatch, moves.size() - first)),
                              counts);
    if (first == 0) bias = bias_at_base(weights, counts);
    kernels.score_counts(counts, weights.on_changes, bias, &scores[first]);
  }
  scores.resize(moves.size());
}

}  // namespace otrera
