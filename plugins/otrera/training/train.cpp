// otrera-train OUT ROUNDS [FROM]: learns weights by self-play, from nothing or from a file.
// In each round the last round's net plays games, while the new one studies the recent games. The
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
constexpr std::size_t kRoundsRemembered = 30;
constexpr std::size_t kFirstRounds = 5;  // In these the policy knows little, and gets more care.

struct Course {
  std::size_t batches;
  std::size_t batch_size;
  float rate;
};
constexpr Course kValueCourse{700, 256, 0.0015F};
constexpr Course kPolicyCourse{100, 32, 0.003F};

std::unique_ptr<Weights> random_weights() {
  auto weights = std::make_unique<Weights>();
  Random random(1);
  const auto randomise = [&](auto& net, float reach) {
    for (float& weight : floats_of(net)) {
      weight = reach * (static_cast<float>(random.below(2001)) / 1000 - 1);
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

class School {
 public:
  explicit School(Weights& weights)
      : weights_(weights), value_(weights.value), steps_(weights.steps), arrows_(weights.arrows) {}

  // `progress` runs from 0 to 1 over the whole training.
  void run_round(std::size_t round, float progress, std::uint64_t seed) {
    const auto player = std::make_unique<Weights>(weights_);
    const SelfPlay settings{.candidates = progress < 0.5F ? 8U : 12U,
                            .positions_per_policy_lesson = round < kFirstRounds ? 50U : 150U};
    std::vector<Lessons> games(kGamesPerRound);
    std::atomic<std::size_t> next = 0;
    const auto play = [&] {
      for (std::size_t i = next++; i < games.size(); i = next++) {
        games[i] = play_one_game(*player, settings, amazons::derive_seed(seed, i));
      }
    };
    {
      std::vector<std::jthread> players(std::max(std::thread::hardware_concurrency(), 2U) - 1);
      for (std::jthread& thread : players) thread = std::jthread(play);
      if (round > 0) study_all(round, progress, Random(seed));
      play();
    }
    std::ranges::move(games, std::back_inserter(games_));
    const std::size_t remembered = std::min(kRoundsRemembered, 1 + round / 3) * kGamesPerRound;
    while (games_.size() > remembered) games_.pop_front();
  }

 private:
  void study_all(std::size_t round, float progress, Random random) {
    const float pace = std::min(1.0F, 0.02F + 1.5F * (1 - progress));
    const float value = study(value_, &Lessons::values, kValueCourse, pace, random);
    const float steps = study(steps_, &Lessons::steps, kPolicyCourse, pace, random);
    const float arrows = study(arrows_, &Lessons::arrows, kPolicyCourse, pace, random);
    std::printf("round %zu: losses of value %.4f, steps %.4f, arrows %.4f\n", round, value, steps,
                arrows);
    std::fflush(stdout);
  }

  template <class Trainer, class Lesson>
  float study(Trainer& trainer, std::vector<Lesson> Lessons::* kind, Course course, float pace,
              Random& random) {
    std::vector<const Lesson*> lessons;
    for (const Lessons& game : games_) {
      for (const Lesson& lesson : game.*kind) lessons.push_back(&lesson);
    }
    double loss = 0;
    for (std::size_t batch = 0; batch < course.batches; ++batch) {
      for (std::size_t i = 0; i < course.batch_size; ++i) {
        loss += trainer.study(*lessons[random.below(lessons.size())]);
      }
      trainer.end_batch(course.rate * pace);
    }
    return static_cast<float>(loss / static_cast<double>(course.batches * course.batch_size));
  }

  Weights& weights_;
  ValueTrainer value_;
  PolicyTrainer steps_;
  PolicyTrainer arrows_;
  std::deque<Lessons> games_;
};

std::unique_ptr<Weights> load(const std::string& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path);
  return weights_from_bytes((std::ostringstream() << file.rdbuf()).str());
}

// Through another name, so that an interrupt never leaves half a file.
void save(const Weights& weights, const std::string& path) {
  if (!(std::ofstream(path + ".new", std::ios::binary) << to_bytes(weights) << std::flush)) {
    throw std::runtime_error("cannot write " + path);
  }
  std::filesystem::rename(path + ".new", path);
}

void train(const std::string& out, std::size_t rounds, const char* from) {
  const auto weights = from == nullptr ? random_weights() : load(from);
  const std::uint64_t seed = std::hash<std::string>()(to_bytes(*weights));
  const auto school = std::make_unique<School>(*weights);
  for (std::size_t round = 0; round < rounds; ++round) {
    school->run_round(round, static_cast<float>(round) / static_cast<float>(rounds),
                      amazons::derive_seed(seed, round));
    save(*weights, out);
  }
}

}  // namespace

}  // namespace otrera

int main(int count, char** words) {
  const int rounds = count == 3 || count == 4 ? std::atoi(words[2]) : 0;
  if (rounds <= 0) {
    std::fputs("Usage: otrera-train OUT ROUNDS [FROM]\n", stderr);
    return 2;
  }
  try {
    otrera::train(words[1], rounds, words[3]);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 1;
  }
}
