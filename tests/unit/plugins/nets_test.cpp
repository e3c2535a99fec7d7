#include <doctest/doctest.h>

#include <amazons/fen.hpp>
#include <fstream>

#include "evaluation/evaluator.hpp"
#include "training/self_play.hpp"

namespace otrera {
namespace {

// Moves the weights a little along the gradient, and compares the loss with what the gradient
// predicts.
template <class Trainer, class Net, class Sample>
void check_gradient(Net& net, const Sample& sample) {
  Trainer trainer(net);
  const float before = trainer.train_step(sample);
  const auto gradient = std::make_unique<Net>(trainer.gradient());
  float length = 0;
  for (const float component : floats_of(*gradient)) length += component * component;
  constexpr float kFall = 1e-4F;
  for (std::size_t i = 0; i < floats_of(net).size(); ++i) {
    floats_of(net)[i] -= kFall / length * floats_of(*gradient)[i];
  }
  CHECK((before - Trainer(net).train_step(sample)) / kFall == doctest::Approx(1).epsilon(0.05));
}

TEST_CASE("the trainers' gradients are those of their losses") {
  const auto weights = weights_from_bytes(best_weights_file());
  const GameSamples samples = play_one_game(best_nets(), {4, 4}, 1);
  check_gradient<ValueTrainer>(weights->value,
                               ValueSample{samples.values.at(3).position(), {9, -1}});
  check_gradient<PolicyTrainer>(weights->steps, samples.steps.at(0));
}

TEST_CASE("the trainer and the engine run the same policy") {
  const Position& position = amazons::standard_start();
  const auto weights = weights_from_bytes(best_weights_file());
  std::vector<Move> moves;
  list_policy_moves(position, kNoMove, moves);
  PolicySample sample = make_policy_sample(position, moves, std::vector<float>(moves.size() - 1));
  Evaluator evaluator(best_nets(), position);
  for (const PolicyMove& entry : evaluator.policy_after(position, kNoMove)) {
    sample.probabilities.at(std::ranges::find(moves, entry.move) - moves.begin() - 1) = entry.prior;
  }
  CHECK(std::abs(PolicyTrainer(weights->steps).train_step(sample)) < 1e-4);
}

TEST_CASE("weights read back, and only whole and of their version") {
  std::string bytes = to_bytes(*weights_from_bytes(best_weights_file()));
  CHECK(bytes.size() < 2'000'000);
  CHECK((to_bytes(*weights_from_bytes(bytes)) == bytes));
  CHECK_THROWS(weights_from_bytes(bytes.substr(0, bytes.size() - 1)));
  bytes[bytes.find('2')] = '3';
  CHECK_THROWS(weights_from_bytes(bytes));
}

void check_that_a_cornered_side_is_losing(const Weights& weights) {
  const auto lead_in = [&](const char* fen) {
    const Position position = amazons::parse_fen(fen);
    return Evaluator(*std::make_unique<Nets>(weights), position).evaluate(position).value.lead;
  };
  const float cornered = lead_in("QQ*5/QQ*5/1**5/1q6/4q3/8/2q3q1/8 w");
  CHECK(cornered < -5);
  CHECK(lead_in("qq*5/qq*5/1**5/1Q6/4Q3/8/2Q3Q1/8 b") == cornered);
}

TEST_CASE("the net sees that a cornered side is losing, whichever colour it has") {
  check_that_a_cornered_side_is_losing(*weights_from_bytes(best_weights_file()));
}

TEST_CASE("the weights of each release open, and keep their meaning") {
  for (const std::string release : {"1.0", "1.1"}) {
    CAPTURE(release);
    std::ifstream file(RELEASED_FOLDER "/" + release + "/weights.bin", std::ios::binary);
    const std::string bytes(std::istreambuf_iterator<char>(file), {});
    CHECK_THROWS(weights_from_bytes(bytes.substr(0, bytes.size() - 1)));
    CHECK((bytes == level_weights_file()) == (release == "1.0"));
    check_that_a_cornered_side_is_losing(*weights_from_bytes(bytes));
  }
}

}  // namespace
}  // namespace otrera
