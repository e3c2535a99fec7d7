// otrera-train roomy|crowded FOLDER ROUNDS [FROM]: learns the weights for those boards by
// self-play, from random weights or from a file. In each round, the last round's nets play games
// while the new ones train on the recent games. The result does not depend on the number of cores.
#include <amazons/random.hpp>
#include <atomic>
#include <cstdio>
#include <deque>
#include <thread>

#include "training/checkpoint.hpp"
#include "training/self_play.hpp"

namespace otrera {

namespace {

using amazons::Random;

constexpr std::size_t kGamesPerRound = 1400;
constexpr int kPlayouts = 40;
constexpr std::size_t kPositionsPerPolicySample = 60;
constexpr std::size_t kRoundsRemembered = 100;
constexpr std::size_t kRoundsRememberedByPolicy = 30;

struct Schedule {
  std::size_t batch_size;
  std::size_t uses_of_sample;  // On average, while it is remembered.
  float learning_rate;
};
constexpr Schedule kValueSchedule{1024, 5, 0.001F};
constexpr Schedule kPolicySchedule{128, 8, 0.002F};

std::unique_ptr<Weights> random_weights() {
  auto weights = std::make_unique<Weights>();
  Random random(1);
  const auto randomise = [&](auto& net, float max_magnitude) {
    for (float& weight : floats_of(net)) {
      weight = max_magnitude * (static_cast<float>(random.below(2001)) / 1000 - 1);
    }
  };
  randomise(weights->value.table, 0.2F);
  // The output starts at zero, so the first games go by territory.
  for (const Stage& stage : kStages) {
    if (stage.kind != Stage::Kind::multiply || stage.result == Layer::output) continue;
    randomise(weights->value.matrices[0][stage.matrix], 0.2F);
    if (is_of_amazons(stage.result)) randomise(weights->value.matrices[0][stage.matrix + 1], 0.2F);
  }
  weights->value.matrices.fill(weights->value.matrices[0]);
  randomise(weights->steps, 0.05F);
  randomise(weights->arrows, 0.05F);
  return weights;
}

// The samples of the recent rounds.
template <class Sample>
using Memory = std::deque<std::vector<Sample>>;

template <class NetTrainer, class Sample>
float train_net(NetTrainer& trainer, const Memory<Sample>& memory, Schedule schedule,
                float rate_scale, Random& random) {
  if (memory.empty()) return 0;
  const std::size_t batches =
      memory.back().size() * schedule.uses_of_sample / schedule.batch_size + 1;
  double loss = 0;
  for (std::size_t batch = 0; batch < batches; ++batch) {
    for (std::size_t i = 0; i < schedule.batch_size; ++i) {
      const std::vector<Sample>& samples = memory[random.below(memory.size())];
      if (!samples.empty()) loss += trainer.train_step(samples[random.below(samples.size())]);
    }
    trainer.end_batch(schedule.learning_rate * rate_scale);
  }
  return static_cast<float>(loss / static_cast<double>(batches * schedule.batch_size));
}

template <class Sample>
void remember(Memory<Sample>& memory, std::vector<GameSamples>& games,
              std::vector<Sample> GameSamples::* kind, std::size_t rounds) {
  std::vector<Sample>& samples = memory.emplace_back();
  for (GameSamples& game : games) std::ranges::move(game.*kind, std::back_inserter(samples));
  while (memory.size() > rounds) memory.pop_front();
}

class Training {
 public:
  Training(BoardKind kind, const Checkpoint& checkpoint, Weights& weights)
      : self_play_{kPlayouts, kPositionsPerPolicySample, kind},
        checkpoint_(checkpoint),
        weights_(weights),
        value_(weights.value),
        steps_(weights.steps),
        arrows_(weights.arrows) {
    for (std::size_t round = 0; round < checkpoint.rounds_done(); ++round) {
      if (auto samples = checkpoint.samples_of(round); !samples.empty())
        values_.push_back(std::move(samples));
    }
  }

  // `progress` runs from 0 to 1 over the whole training.
  void run_round(std::size_t round, float progress) {
    const std::uint64_t seed =
        amazons::derive_seed(std::hash<std::string>()(to_bytes(weights_)), round);
    const auto player = std::make_unique<Nets>(weights_);
    std::vector<GameSamples> games(kGamesPerRound);
    std::atomic<std::size_t> next = 0;
    const auto play = [&] {
      for (std::size_t i = next++; i < games.size(); i = next++)
        games[i] = play_one_game(*player, self_play_, amazons::derive_seed(seed, i));
    };
    {
      std::vector<std::jthread> players(std::max(std::thread::hardware_concurrency(), 2U) - 1);
      for (std::jthread& thread : players) thread = std::jthread(play);
      train_all(round, progress, Random(seed));
      play();
    }
    // The games of the first rounds are poor, so they are soon forgotten.
    const std::size_t window = std::min(kRoundsRemembered, 2 + 2 * round / 3);
    remember(values_, games, &GameSamples::values, window);
    remember(step_samples_, games, &GameSamples::steps,
             std::min(window, kRoundsRememberedByPolicy));
    remember(arrow_samples_, games, &GameSamples::arrows,
             std::min(window, kRoundsRememberedByPolicy));
    checkpoint_.save(round, weights_, values_.back());
    if (round >= values_.size()) checkpoint_.forget(round - values_.size());
  }

 private:
  void train_all(std::size_t round, float progress, Random random) {
    const float rate_scale = std::min(1.0F, 0.02F + 1.5F * (1 - progress));
    const float value = train_net(value_, values_, kValueSchedule, rate_scale, random);
    const float steps = train_net(steps_, step_samples_, kPolicySchedule, rate_scale, random);
    const float arrows = train_net(arrows_, arrow_samples_, kPolicySchedule, rate_scale, random);
    std::printf("round %zu: losses of value %.4f, steps %.4f, arrows %.4f\n", round + 1, value,
                steps, arrows);
    std::fflush(stdout);
  }

  SelfPlaySettings self_play_;
  const Checkpoint& checkpoint_;
  Weights& weights_;
  ValueTrainer value_;
  PolicyTrainer steps_;
  PolicyTrainer arrows_;
  Memory<ValueSample> values_;
  Memory<PolicySample> step_samples_;
  Memory<PolicySample> arrow_samples_;
};

void train(BoardKind kind, const Checkpoint& checkpoint, std::size_t rounds, const char* from) {
  const std::size_t done = checkpoint.rounds_done();
  const auto weights = done > 0          ? read_weights(checkpoint.weights_file())
                       : from != nullptr ? read_weights(from)
                                         : random_weights();
  const auto training = std::make_unique<Training>(kind, checkpoint, *weights);
  for (std::size_t round = done; round < rounds; ++round)
    training->run_round(round, static_cast<float>(round + 1) / static_cast<float>(rounds));
}

}  // namespace

}  // namespace otrera

int main(int argc, char** argv) {
  const int rounds = argc == 4 || argc == 5 ? std::atoi(argv[3]) : 0;
  const auto kind =
      std::ranges::find(otrera::kBoardKinds, rounds > 0 ? argv[1] : "", otrera::name_of);
  if (kind == otrera::kBoardKinds.end()) {
    std::fputs("Usage: otrera-train roomy|crowded FOLDER ROUNDS [FROM]\n", stderr);
    return 2;
  }
  try {
    otrera::train(*kind, otrera::Checkpoint(argv[2], *kind), rounds, argv[4]);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 1;
  }
}
