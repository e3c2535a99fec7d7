#include "training/policy_trainer.hpp"

#include <algorithm>

namespace otrera {

namespace {

// A move that is worth this much less is to be chosen 1/e as often.
constexpr float kTemperature = 0.05F;

void to_chances(std::vector<float>& scores) {
  const float best = std::ranges::max(scores);
  float total = 0;
  for (float& score : scores) total += score = std::exp(std::max(score - best, -30.0F));
  for (float& score : scores) score /= total;
}

void add_to(PolicyUnits& sum, float factor, PolicyUnits units) {
  for (std::size_t unit = 0; unit < kPolicyUnits; ++unit) sum[unit] += factor * units[unit];
}

float change_of(const PolicyLesson& lesson, std::size_t choice, std::size_t count) {
  return static_cast<float>(lesson.choices[choice][count] - lesson.base[count]);
}

float base_of(const PolicyLesson& lesson, std::size_t count) {
  return kBaseCountScale * static_cast<float>(lesson.base[count]);
}

}  // namespace

PolicyLesson make_policy_lesson(const Position& position, std::span<const Move> moves,
                                std::span<const float> worths) {
  PolicyLesson lesson{};
  const Bitboards board(position);
  MoveCounts counts{};
  for (std::size_t i = 0; i < moves.size(); ++i) {
    if (i % kBatch == 0) {
      const auto batch = moves.subspan(i, std::min(kBatch, moves.size() - i));
      all_kernels().front().count_after_moves(board, batch, counts);
    }
    PolicyLesson::Counts& own = i == 0 ? lesson.base : lesson.choices.emplace_back();
    for (std::size_t count = 0; count < kMoveCounts; ++count)
      own[count] = counts[count][i % kBatch];
  }
  for (const float worth : worths) lesson.chances.push_back(worth / kTemperature);
  to_chances(lesson.chances);
  return lesson;
}

std::vector<float> PolicyTrainer::choose(const PolicyLesson& lesson) {
  PolicyUnits bias = weights_.bias;
  for (std::size_t i = 0; i < kMoveCounts; ++i)
    add_to(bias, base_of(lesson, i), weights_.on_base[i]);
  const PolicyLayer& layer = weights_.on_changes;
  units_.clear();
  std::vector<float> scores;
  for (std::size_t choice = 0; choice < lesson.choices.size(); ++choice) {
    PolicyUnits units = bias;
    float score = 0;
    for (std::size_t i = 0; i < kMoveCounts; ++i) {
      add_to(units, change_of(lesson, choice, i), layer.hidden[i]);
      score += change_of(lesson, choice, i) * layer.straight[i];
    }
    for (std::size_t unit = 0; unit < kPolicyUnits; ++unit) {
      units[unit] = std::max(units[unit], 0.0F);
      score += units[unit] * layer.output[unit];
    }
    units_.push_back(units);
    scores.push_back(score);
  }
  to_chances(scores);
  return scores;
}

float PolicyTrainer::study(const PolicyLesson& lesson) {
  const std::vector<float> chances = choose(lesson);
  float loss = 0;
  PolicyUnits bias_slopes{};
  for (std::size_t choice = 0; choice < chances.size(); ++choice) {
    loss += lesson.chances[choice] * std::log(lesson.chances[choice] / chances[choice]);
    const float slope = chances[choice] - lesson.chances[choice];
    add_to(gradient_.on_changes.output, slope, units_[choice]);
    PolicyUnits slopes{};
    for (std::size_t unit = 0; unit < kPolicyUnits; ++unit) {
      slopes[unit] = units_[choice][unit] > 0 ? slope * weights_.on_changes.output[unit] : 0;
    }
    add_to(bias_slopes, 1, slopes);
    for (std::size_t i = 0; i < kMoveCounts; ++i) {
      add_to(gradient_.on_changes.hidden[i], change_of(lesson, choice, i), slopes);
      gradient_.on_changes.straight[i] += change_of(lesson, choice, i) * slope;
    }
  }
  add_to(gradient_.bias, 1, bias_slopes);
  for (std::size_t i = 0; i < kMoveCounts; ++i) {
    add_to(gradient_.on_base[i], base_of(lesson, i), bias_slopes);
  }
  return loss;
}

}  // namespace otrera
