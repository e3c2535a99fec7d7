// The constants of the search, in units of Value::q unless they are factors.
#pragma once

namespace otrera {

// For choosing among a position's steps, or among a step's arrows.
struct ChoiceConstants {
  float exploration;
  float inverse_temperature;  // Of the policy.
  float half_weight_gap;      // A child that is this far behind the best counts for half.
};

struct SearchConstants {
  ChoiceConstants steps;
  ChoiceConstants arrows;
  float exploration_factor_at_root;
  float exploration_exponent;  // Of the parent's visits.
  float narrowing;             // In a decided game the q values lie closer together.
  float fpu_reduction;         // First-play urgency: how much less an unvisited child is worth.
  float extra_own_visits;      // The net's value of a position counts for this many more.
  float uncertainty_at_one_visit;
};

// Tuned for a search with a History, in games of about 2,500 playouts a move.
inline constexpr SearchConstants kLongSearch{.steps = {1.0F, 0.78F, 0.53F},
                                             .arrows = {0.3F, 0.82F, 0.27F},
                                             .exploration_factor_at_root = 1.8F,
                                             .exploration_exponent = 0.54F,
                                             .narrowing = 0.68F,
                                             .fpu_reduction = 0.015F,
                                             .extra_own_visits = 3.8F,
                                             .uncertainty_at_one_visit = 1.35F};

// For training, and for the levels, whose strength rests on them.
inline constexpr SearchConstants kShortSearch{.steps = {0.65F, 0.75F, 0.25F},
                                              .arrows = {0.65F, 0.75F, 0.25F},
                                              .exploration_factor_at_root = 1,
                                              .exploration_exponent = 0.5F,
                                              .narrowing = 0.7F,
                                              .fpu_reduction = 0.04F,
                                              .extra_own_visits = 0,
                                              .uncertainty_at_one_visit = 0.7F};

}  // namespace otrera
