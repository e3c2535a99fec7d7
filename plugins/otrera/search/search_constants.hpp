// The constants of the search, whose gaps and bonuses are in units of Value::q.
#pragma once

#include <cstddef>

namespace otrera {

// For choosing among a position's steps, or among a step's arrows.
struct ChoiceConstants {
  float exploration;
  float exploration_exponent;  // Of the parent's visits.
  float inverse_temperature;   // Of the policy.
  float half_weight_gap;       // A child that is this far behind the best counts for half.
  std::size_t first_batch;     // How many of the moves get nodes at first.
};

struct SearchConstants {
  ChoiceConstants steps;
  ChoiceConstants arrows;
  float exploration_factor_at_root;
  float narrowing;         // In a decided game the q values lie closer together.
  float fpu_reduction;     // First-play urgency: how much less an unvisited child is worth.
  float extra_own_visits;  // The net's value of a position counts for this many more.
  float uncertainty_at_one_visit;
  // Where the search has proven the net wrong, it explores this much more for each square.
  float exploration_by_surprise = 0;
  // The squares that a step is likely to gain from its arrows, before any has been tried.
  float promise_of_arrows = 0;
  // In its parent's value, a child counts for this many more visits, times its prior.
  float visits_by_prior = 0;
  // There a child's visits also count for this much more, times its share of them.
  float weight_by_share = 0;

  float spread_at(float outcome) const { return 1 - narrowing * outcome * outcome; }
};

// Tuned for a search with a History, in games of 1,000 to 4,000 playouts a move.
inline constexpr SearchConstants kLongSearch{.steps = {0.61F, 0.61F, 0.6F, 1.0F, 8},
                                             .arrows = {0.3F, 0.53F, 0.74F, 0.23F, 6},
                                             .exploration_factor_at_root = 1.9F,
                                             .narrowing = 0.72F,
                                             .fpu_reduction = 0.01F,
                                             .extra_own_visits = 1.2F,
                                             .uncertainty_at_one_visit = 1.7F,
                                             .exploration_by_surprise = 0.45F,
                                             .promise_of_arrows = 0.14F,
                                             .visits_by_prior = 1.4F,
                                             .weight_by_share = 0.5F};

// For training, and for the levels, whose strength rests on them.
inline constexpr SearchConstants kShortSearch{.steps = {0.65F, 0.5F, 0.75F, 0.25F, 10},
                                              .arrows = {0.65F, 0.5F, 0.75F, 0.25F, 10},
                                              .exploration_factor_at_root = 1,
                                              .narrowing = 0.7F,
                                              .fpu_reduction = 0.04F,
                                              .extra_own_visits = 0,
                                              .uncertainty_at_one_visit = 0.7F};

}  // namespace otrera
