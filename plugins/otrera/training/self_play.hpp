// Generates training data by self-play. Each move is the best of a few candidates by the value net,
// one ply deep, because many such games train better than a few well-searched ones.
#pragma once

#include "evaluation/weights.hpp"
#include "training/policy_trainer.hpp"
#include "training/value_trainer.hpp"

namespace otrera {

struct GameSamples {
  std::vector<ValueSample> values;
  std::vector<PolicySample> steps;
  std::vector<PolicySample> arrows;
};

struct SelfPlaySettings {
  std::size_t candidates;  // How many of the policy's top moves the value net evaluates.
  std::size_t positions_per_policy_sample;
};

GameSamples play_one_game(const Weights& weights, SelfPlaySettings settings, std::uint64_t seed);

}  // namespace otrera
