// `go searchmoves` limits the moves at the root. An empty list allows them all.
#pragma once

#include <algorithm>
#include <limits>

#include "evaluation/evaluator.hpp"

namespace otrera {

// Takes a whole move, or a step.
inline bool is_allowed(Move move, std::span<const Move> search_moves) {
  return search_moves.empty() || std::ranges::any_of(search_moves, [&](Move listed) {
           return listed == move || step_of(listed) == move;
         });
}

// The allowed part of a policy at the root, with priors that add up to 1. It may lie in `buffer`.
inline std::span<const PolicyMove> allowed_part(std::span<const PolicyMove> policy,
                                                std::span<const Move> search_moves,
                                                std::vector<PolicyMove>& buffer) {
  if (search_moves.empty()) return policy;
  buffer.clear();
  float sum = 0;
  for (PolicyMove entry : policy) {
    if (!is_allowed(entry.move, search_moves)) continue;
    entry.prior = std::max(entry.prior, std::numeric_limits<float>::min());
    sum += entry.prior;
    buffer.push_back(entry);
  }
  for (PolicyMove& entry : buffer) entry.prior /= sum;
  return buffer;
}

}  // namespace otrera
