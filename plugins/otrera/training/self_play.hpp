// The data: games in which each move is the best of a few by the value net, one ply deep. Many
// such games teach more than a few well-searched ones.
#pragma once

#include "evaluation/weights.hpp"
#include "training/policy_trainer.hpp"
#include "training/value_trainer.hpp"

namespace otrera {

struct Lessons {
  std::vector<ValueLesson> values;
  std::vector<PolicyLesson> steps;
  std::vector<PolicyLesson> arrows;
};

struct SelfPlay {
  std::size_t candidates;  // The policy's favourites that the value net looks at.
  std::size_t positions_per_policy_lesson;
};

Lessons play_one_game(const Weights& weights, SelfPlay settings, std::uint64_t seed);

}  // namespace otrera
