#include <doctest/doctest.h>

#include <amazons/fen.hpp>
#include <random>

#include "evaluation/evaluator.hpp"
#include "training/first_weights.hpp"
#include "training/learner.hpp"
#include "training/openings.hpp"
#include "training/self_play.hpp"
#include "training/training_folder.hpp"

namespace otrera {
namespace {

std::vector<GameRecord> some_games(int count) {
  std::vector<GameRecord> games;
  games.reserve(count);
  for (int seed = 0; seed < count; ++seed)
    games.push_back(play_one_game(best_nets(BoardKind::roomy), BoardKind::roomy, 20, seed));
  return games;
}

// With every weight off zero, so that the gradient flows through all of them.
Net shaken(Net net, amazons::Random& random) {
  for (Row& row : net.weights) {
    for (float& weight : row) weight += (static_cast<float>(random.below(201)) - 100) / 4000;
  }
  return net;
}

// Moves each parameter in turn a little along its gradient, and compares the fall in the loss with
// what the gradient predicts.
void check_gradient(const Net& start, Loss loss, const Sample& sample) {
  LearningNet net(start);
  FloatNet floats(net);
  const auto loss_now = [&] {
    amazons::Random random(1);
    return loss(floats, sample, random);
  };
  loss_now();
  floats.backward();
  const auto check = [&](const Parameter& parameter, std::size_t at) {
    const auto gradient = std::span(floats.gradient()).subspan(at, parameter.rows);
    float length = 0;
    for (const Row& row : gradient) {
      for (const float number : row) length += number * number;
    }
    INFO("the parameter at row ", at);
    // Before a step, most of the later counts are zero.
    if (at == net.head_at(sample.phase) + kPolicyHead.steps.base[1].first && length == 0) return;
    REQUIRE(length > 0);
    constexpr float kDistance = 0.002F;
    const auto loss_at = [&](float distance) {
      for (std::size_t row = 0; row < parameter.rows; ++row) {
        for (std::size_t i = 0; i < kWidth; ++i) {
          net.weights[at + row][i] =
              start.weights[at + row][i] + distance / std::sqrt(length) * gradient[row][i];
        }
      }
      return loss_now();
    };
    const float slope = (loss_at(kDistance) - loss_at(-kDistance)) / (2 * kDistance);
    loss_at(0);
    CHECK(slope == doctest::Approx(std::sqrt(length)).epsilon(0.06).scale(0.01));
  };
  check({0, kFeatures, false, 1, 0}, 0);
  net.for_each_parameter(sample.phase, check);
}

TEST_CASE("the learner's gradients are those of its losses, in every parameter") {
  amazons::Random random(1);
  const Weights weights = untrained_weights();
  GameRecord game{amazons::parse_fen("2q5/1*2*q2/q2*3q/2Q*4/3*1*2/Q4*1Q/2*5/5Q2 b")};
  const std::vector<Move> moves = game.start.legal_moves();
  for (const Move move : moves)
    game.tried_moves.push_back({move, 1, static_cast<float>(random.below(100)) / 100});
  game.plies = {{{1, -0.9F}, {1, -0.9F}, moves[0], static_cast<std::uint16_t>(moves.size())}};
  const Sample sample = samples_of({&game, 1}).at(0);
  check_gradient(shaken(weights.value, random), value_loss, sample);
  check_gradient(shaken(weights.policy, random), policy_loss, sample);
}

TEST_CASE("from nothing, both nets learn what holds in other games too") {
  const std::vector<GameRecord> games = some_games(60);
  const std::vector<Sample> taught = samples_of(std::span(games).first(50));
  const std::vector<Sample> unseen = samples_of(std::span(games).last(10));
  std::vector<const Sample*> exam;
  exam.reserve(unseen.size());
  for (const Sample& sample : unseen) exam.push_back(&sample);
  const auto check = [&](const Net& net, Loss loss) {
    Learner learner(net, loss);
    const float before = learner.test(exam);
    amazons::Random random(1);
    std::vector<const Sample*> batch(64);
    for (int i = 0; i < 100; ++i) {
      for (const Sample*& sample : batch) sample = &taught[random.below(taught.size())];
      learner.learn(batch, 0.005F, i);
    }
    CHECK(learner.test(exam) < 0.8 * before);
  };
  check(untrained_weights().value, value_loss);
  check(untrained_weights().policy, policy_loss);
}

TEST_CASE("a net that grows by a block plays as it did") {
  Weights small = weights_from_bytes(roomy_weights_file());
  const Net whole = small.policy;
  small.policy = Net({whole.head, 1});
  std::copy_n(whole.weights.begin(), kFeatures, small.policy.weights.begin());
  std::copy_n(&whole.weights[whole.core_at(0)], small.policy.phase_rows(),
              &small.policy.weights[kFeatures]);
  const Weights large = grown(small);
  REQUIRE(large.policy.blocks > 1);
  const Position& start = amazons::standard_start();
  const auto answers_of = [&](const Weights& weights) {
    const Nets nets(weights);
    Evaluator evaluator(nets, start);
    std::vector answers{evaluator.evaluate(start).value.lead};
    for (const PolicyMove& step : evaluator.policy_after(start, kNoMove))
      answers.push_back(step.score);
    return answers;
  };
  CHECK(answers_of(large) == answers_of(small));
}

TEST_CASE("a position's target is its search's value, moved by the later surprises") {
  GameRecord game{amazons::parse_fen("Q5/6/5q w")};
  game.plies = {
      {.best = {2, 0.2F}, .played = {1, 0.1F}, .move = {{0, 2}, {1, 2}, {0, 2}}, .tried_moves = 0},
      {.best = {3, 0.3F}, .played = {3, 0.3F}, .move = {{5, 0}, {4, 0}, {5, 0}}, .tried_moves = 0}};
  const std::vector<Sample> samples = samples_of({&game, 1});
  REQUIRE(samples.size() == 2);
  CHECK(samples[0].position().to_move() == Side::black);
  CHECK(samples[0].value.lead == 3);
  CHECK((samples[1].position() == game.start));
  // White expected 1 from its move, and then found -3.
  CHECK(samples[1].value.lead == doctest::Approx(2 + 0.75 * (-3 - 1)));
  CHECK(samples[1].value.outcome == doctest::Approx(0.2 + 0.75 * (-0.3 - 0.1)));
}

TEST_CASE("games read back, and are refused if they are cut short or hold an illegal move") {
  std::vector<GameRecord> games = some_games(1);
  const std::string bytes = to_bytes(games);
  CHECK((to_bytes(games_from_bytes(bytes)) == bytes));
  for (std::size_t size = bytes.size() - 1; size > 20; size = size * 3 / 4)
    CHECK_THROWS(games_from_bytes(bytes.substr(0, size)));
  games[0].tried_moves.back().move.arrow = {40, 40};
  CHECK_THROWS(games_from_bytes(to_bytes(games)));
}

TEST_CASE("a training's folder is refused for the other kind of board") {
  const auto folder = std::filesystem::temp_directory_path() /
                      ("otrera-training-" + std::to_string(std::random_device()()));
  CHECK(TrainingFolder(folder, BoardKind::crowded).rounds_done() == 0);
  CHECK_THROWS(TrainingFolder(folder, BoardKind::roomy));
  CHECK_NOTHROW(TrainingFolder(folder, BoardKind::crowded));
  std::filesystem::remove_all(folder);
}

TEST_CASE("a training plays only on the boards that its weights are for") {
  amazons::Random random(1);
  for (int i = 0; i < 400; ++i) {
    const BoardKind kind = kBoardKinds.at(i % 2);
    CHECK(kind_of(random_opening(kind, random)) == kind);
  }
}

}  // namespace
}  // namespace otrera
