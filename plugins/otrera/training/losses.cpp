#include "training/losses.hpp"

#include <algorithm>
#include <numeric>

#include "evaluation/evaluator.hpp"
#include "evaluation/softmax.hpp"

namespace otrera {

namespace {

// The lead's loss is quadratic up to this many squares, and linear beyond.
constexpr float kHuberThreshold = 3;
constexpr float kLeadWeight = 0.03F;

// Once a game is lopsided, its exact lead hardly matters.
float importance_of(float lead) { return 1 / (1 + lead * lead / 200); }

// One term of the Kullback-Leibler divergence.
float divergence(float target, float chance) {
  constexpr float kLeast = 1e-9F;
  return target < kLeast ? 0 : target * std::log(target / std::max(chance, kLeast));
}

Move random_step(std::span<const Sample::Choice> choices, amazons::Random& random) {
  std::size_t visits = 0;
  for (const Sample::Choice& choice : choices) visits += choice.visits;
  std::size_t left = random.below(visits);
  for (; left >= choices.front().visits; choices = choices.subspan(1))
    left -= choices.front().visits;
  return step_of(choices.front().move);
}

float loss_after(Move base, FloatNet& net, const Board& board, const Sample& sample) {
  std::vector<Move> moves;
  list_policy_moves(board.position(), base, moves);
  const auto siblings = std::span(moves).subspan(1);
  std::vector<float> targets(siblings.size());
  auto found = siblings.begin();
  for (const Sample::Choice& choice : sample.choices) {
    if (base != kNoMove && step_of(choice.move) != base) continue;
    const Move move = base == kNoMove ? step_of(choice.move) : choice.move;
    if (*found != move) found = std::ranges::find(siblings, move);
    targets[found - siblings.begin()] += choice.chance;
  }
  const float total = std::reduce(targets.begin(), targets.end());

  const Layer scores = net.scores(board, moves);
  std::vector<float> chances(scores.rows);
  for (std::size_t i = 0; i < scores.rows; ++i) chances[i] = scores.values[i][0];
  softmax(chances);
  float loss = 0;
  for (std::size_t i = 0; i < scores.rows; ++i) {
    scores.gradients[i][0] = chances[i] - targets[i] / total;
    loss += divergence(targets[i] / total, chances[i]);
  }
  return loss;
}

}  // namespace

float value_loss(FloatNet& net, const Sample& sample, amazons::Random& /*random*/) {
  net.look_at(sample.position());
  const Layer outputs = net.value_outputs();
  const Value value = value_from({(*outputs.values)[0], (*outputs.values)[1]}, net.graph());
  const float lead_weight = kLeadWeight * importance_of(sample.value.lead);
  const float error = value.lead - sample.value.lead;
  const float clamped_error = std::clamp(error, -kHuberThreshold, kHuberThreshold);
  const float chance = (1 + value.outcome) / 2;
  const float target = (1 + sample.value.outcome) / 2;
  (*outputs.gradients)[0] =
      kSquaresPerOutput * (lead_weight * clamped_error + kLogOddsPerSquare * (chance - target));
  (*outputs.gradients)[1] = chance - target;
  return lead_weight * clamped_error * (error - clamped_error / 2) + divergence(target, chance) +
         divergence(1 - target, 1 - chance);
}

float policy_loss(FloatNet& net, const Sample& sample, amazons::Random& random) {
  const Board board(sample.position());
  net.look_at(board);
  if (sample.choices.empty()) return 0;
  const float steps = loss_after(kNoMove, net, board, sample);
  return steps + loss_after(random_step(sample.choices, random), net, board, sample);
}

}  // namespace otrera
