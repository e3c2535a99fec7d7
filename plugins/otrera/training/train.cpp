// otrera-train OUT ROUNDS [FROM]: learns weights by self-play, from random weights or from a file.
// In each round, the last round's nets play games while the new ones train on the recent games. The
// result does not depend on the number of cores.
#include <algorithm>
#include <amazons/random.hpp>
#include <atomic>
#include <cstdio>
#include <deque>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <thread>

#include "training/self_play.hpp"

namespace otrera {

namespace {

using amazons::Random;

constexpr std::size_t kGamesPerRound = 1000;
constexpr std::size_t kReplayWindowRounds = 30;
// In these rounds the policy is still weak, so it gets more samples.
constexpr std::size_t kFirstRounds = 5;

struct Schedule {
  std::size_t batches;
  std::size_t batch_size;
  float learning_rate;
};
constexpr Schedule kValueSchedule{700, 256, 0.0015F};
constexpr Schedule kPolicySchedule{100, 32, 0.003F};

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
    randomise(weights->value.matrices[stage.matrix], 0.2F);
    if (is_of_amazons(stage.result)) randomise(weights->value.matrices[stage.matrix + 1], 0.2F);
  }
  randomise(weights->steps, 0.05F);
  randomise(weights->arrows, 0.05F);
  return weights;
}

class Trainer {
 public:
  explicit Trainer(Weights& weights)
      : weights_(weights), value_(weights.value), steps_(weights.steps), arrows_(weights.arrows) {}

  // `progress` runs from 0 to 1 over the whole training.
  void run_round(std::size_t round, float progress, std::uint64_t seed) {
    const auto player = std::make_unique<Weights>(weights_);
    const SelfPlaySettings settings{
        .candidates = progress < 0.5F ? 8U : 12U,
        .positions_per_policy_sample = round < kFirstRounds ? 50U : 150U};
    std::vector<GameSamples> games(kGamesPerRound);
    std::atomic<std::size_t> next = 0;
    const auto play = [&] {
      for (std::size_t i = next++; i < games.size(); i = next++) {
        games[i] = play_one_game(*player, settings, amazons::derive_seed(seed, i));
      }
    };
    {
      std::vector<std::jthread> players(std::max(std::thread::hardware_concurrency(), 2U) - 1);
      for (std::jthread& thread : players) thread = std::jthread(play);
      if (round > 0) train_all(round, progress, Random(seed));
      play();
    }
    std::ranges::move(games, std::back_inserter(replay_buffer_));
    const std::size_t window = std::min(kReplayWindowRounds, 1 + round / 3) * kGamesPerRound;
    while (replay_buffer_.size() > window) replay_buffer_.pop_front();
  }

 private:
  void train_all(std::size_t round, float progress, Random random) {
    const float learning_rate_scale = std::min(1.0F, 0.02F + 1.5F * (1 - progress));
    const float value =
        train_net(value_, &GameSamples::values, kValueSchedule, learning_rate_scale, random);
    const float steps =
        train_net(steps_, &GameSamples::steps, kPolicySchedule, learning_rate_scale, random);
    const float arrows =
        train_net(arrows_, &GameSamples::arrows, kPolicySchedule, learning_rate_scale, random);
    std::printf("round %zu: losses of value %.4f, steps %.4f, arrows %.4f\n", round, value, steps,
                arrows);
    std::fflush(stdout);
  }

  template <class NetTrainer, class Sample>
  float train_net(NetTrainer& trainer, std::vector<Sample> GameSamples::* kind, Schedule schedule,
                  float learning_rate_scale, Random& random) {
    std::vector<const Sample*> samples;
    for (const GameSamples& game : replay_buffer_) {
      for (const Sample& sample : game.*kind) samples.push_back(&sample);
    }
    double loss = 0;
    for (std::size_t batch = 0; batch < schedule.batches; ++batch) {
      for (std::size_t i = 0; i < schedule.batch_size; ++i) {
        loss += trainer.train_step(*samples[random.below(samples.size())]);
      }
      trainer.end_batch(schedule.learning_rate * learning_rate_scale);
    }
    return static_cast<float>(loss / static_cast<double>(schedule.batches * schedule.batch_size));
  }

  Weights& weights_;
  ValueTrainer value_;
  PolicyTrainer steps_;
  PolicyTrainer arrows_;
  std::deque<GameSamples> replay_buffer_;
};

std::unique_ptr<Weights> load(const std::string& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path);
  return weights_from_bytes((std::ostringstream() << file.rdbuf()).str());
}

// Writes a temporary file and renames it, so that an interrupt never leaves half a file.
void save(const Weights& weights, const std::string& path) {
  if (!(std::ofstream(path + ".new", std::ios::binary) << to_bytes(weights) << std::flush)) {
    throw std::runtime_error("cannot write " + path);
  }
  std::filesystem::rename(path + ".new", path);
}

void train(const std::string& out, std::size_t rounds, const char* from) {
  const auto weights = from == nullptr ? random_weights() : load(from);
  const std::uint64_t seed = std::hash<std::string>()(to_bytes(*weights));
  const auto trainer = std::make_unique<Trainer>(*weights);
  for (std::size_t round = 0; round < rounds; ++round) {
    trainer->run_round(round, static_cast<float>(round) / static_cast<float>(rounds),
                       amazons::derive_seed(seed, round));
    save(*weights, out);
  }
}

}  // namespace

}  // namespace otrera

int main(int argc, char** argv) {
  const int rounds = argc == 3 || argc == 4 ? std::atoi(argv[2]) : 0;
  if (rounds <= 0) {
    std::fputs("Usage: otrera-train OUT ROUNDS [FROM]\n", stderr);
    return 2;
  }
  try {
    otrera::train(argv[1], rounds, argv[3]);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 1;
  }
}
