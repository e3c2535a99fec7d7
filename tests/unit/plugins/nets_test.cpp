#include <doctest/doctest.h>

#include <amazons/fen.hpp>
#include <fstream>
#include <random>

#include "evaluation/evaluator.hpp"
#include "search/engine.hpp"
#include "training/checkpoint.hpp"
#include "training/openings.hpp"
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
  const auto weights = weights_from_bytes(roomy_weights_file());
  const GameSamples samples = play_one_game(best_nets(BoardKind::roomy), {4, 4}, 1);
  check_gradient<ValueTrainer>(weights->value,
                               ValueSample{samples.values.at(3).position(), {9, -1}});
  check_gradient<PolicyTrainer>(weights->steps, samples.steps.at(0));
}

TEST_CASE("the trainer and the engine run the same policy") {
  const Position& position = amazons::standard_start();
  const auto weights = weights_from_bytes(roomy_weights_file());
  std::vector<Move> moves;
  list_policy_moves(position, kNoMove, moves);
  PolicySample sample = make_policy_sample(position, moves, std::vector<float>(moves.size() - 1));
  Evaluator evaluator(best_nets(kind_of(position)), position);
  for (const PolicyMove& entry : evaluator.policy_after(position, kNoMove)) {
    sample.probabilities.at(std::ranges::find(moves, entry.move) - moves.begin() - 1) = entry.prior;
  }
  CHECK(std::abs(PolicyTrainer(weights->steps).train_step(sample)) < 1e-4);
}

TEST_CASE("weights read back, and only whole and of their version") {
  std::string bytes = to_bytes(*weights_from_bytes(roomy_weights_file()));
  CHECK(bytes.size() + crowded_weights_file().size() + level_weights_file().size() < 4'000'000);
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
  check_that_a_cornered_side_is_losing(*weights_from_bytes(roomy_weights_file()));
  check_that_a_cornered_side_is_losing(*weights_from_bytes(crowded_weights_file()));
}

TEST_CASE("a board has the crowded weights if it has under eight squares for each amazon") {
  const auto has_roomy_nets = [](const char* fen) {
    return &best_nets(kind_of(amazons::parse_fen(fen))) == &best_nets(BoardKind::roomy);
  };
  CHECK(has_roomy_nets("2q2q2/8/q6q/8/8/Q6Q/8/2Q2Q2 w"));
  CHECK(has_roomy_nets("2q2q2/********/q******q/********/********/Q******Q/********/2Q2Q2 w"));
  CHECK_FALSE(has_roomy_nets("2q2q2/8/q6q/8/8/Q6Q/8/2QQ1Q2 w"));
  CHECK_FALSE(has_roomy_nets("qqqqqqqqqq/10/10/10/10/10/10/10/10/QQQQQQQQQQ w"));
  CHECK(has_roomy_nets("qqqqqqqqqq/10/10/10/10/10/10/10/10/10/QQQQQQQQQQ w"));
}

TEST_CASE("an engine does not take its weights to the other kind of board") {
  const Engine engine({}, amazons::parse_fen("2q2q2/8/q6q/8/8/Q6Q/8/2Q2Q2 w"));
  CHECK(engine.can_play(amazons::parse_fen("2q2q2/8/q6q/8/8/Q6Q/8/3Q1Q2 w")));
  CHECK_FALSE(engine.can_play(amazons::parse_fen("2q2q2/8/q6q/8/8/Q6Q/8/2QQ1Q2 w")));
}

TEST_CASE("a training's folder is refused for the other kind of board") {
  const auto folder = std::filesystem::temp_directory_path() /
                      ("otrera-training-" + std::to_string(std::random_device()()));
  CHECK(Checkpoint(folder, BoardKind::crowded).rounds_done() == 0);
  CHECK_THROWS(Checkpoint(folder, BoardKind::roomy));
  CHECK_NOTHROW(Checkpoint(folder, BoardKind::crowded));
  std::filesystem::remove_all(folder);
}

TEST_CASE("a training plays only on the boards that its weights are for") {
  amazons::Random random(1);
  for (int i = 0; i < 400; ++i) {
    const BoardKind kind = kBoardKinds.at(i % 2);
    CHECK(kind_of(random_opening(kind, random)) == kind);
  }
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
