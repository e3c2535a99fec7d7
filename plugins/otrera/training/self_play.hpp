// Generates training data by self-play, with a short search for each move.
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
  int playouts;
  std::size_t positions_per_policy_sample;
  BoardKind boards = BoardKind::roomy;
};

GameSamples play_one_game(const Nets& nets, SelfPlaySettings settings, std::uint64_t seed);

}  // namespace otrera
