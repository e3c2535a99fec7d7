// otrera-train roomy|crowded FOLDER ROUNDS [FROM]: learns the weights for those boards by
// self-play, from random weights or from a file. In each round the nets play games, unless the
// folder has that round's, and then learn from the recent rounds.
#include <cstdio>
#include <ranges>

#include "training/first_weights.hpp"
#include "training/learner.hpp"
#include "training/parallel.hpp"
#include "training/self_play.hpp"
#include "training/training_folder.hpp"

namespace otrera {

namespace {

constexpr std::size_t kGamesPerRound = 1000;
constexpr int kPlayouts = 150;
constexpr std::size_t kMostRoundsRemembered = 150;
constexpr std::size_t kBatchSize = 1024;
constexpr std::size_t kSamplesTested = 10'000;

struct Schedule {
  float uses_of_sample;  // On average, while it is remembered.
  float learning_rate;
};
// A value is one noisy number, so the value net soon learns its samples by heart.
constexpr Schedule kValueSchedule{2, 0.0003F};
constexpr Schedule kPolicySchedule{8, 0.005F};

// The games of the first rounds are poor, so they are soon forgotten.
std::size_t rounds_remembered(std::size_t round) {
  return std::min(kMostRoundsRemembered, 12 + 2 * round / 3);
}

class Training {
 public:
  Training(BoardKind kind, const TrainingFolder& folder, const Weights& from)
      : Training(kind, folder, from, grown(from)) {}

  void run(std::size_t rounds) {
    const std::size_t done = folder_.rounds_done();
    for (std::size_t round = done - std::min(done, rounds_remembered(done)); round < done;
         ++round) {
      if (const auto games = folder_.games_of(round)) remember(round, *games);
    }
    for (std::size_t round = done; round < rounds; ++round) {
      std::fprintf(stderr, "round %zu of %zu: playing, and then learning\n", round + 1, rounds);
      auto games = folder_.games_of(round);
      remember(round, games ? *games : play(round));
      if (memory_.empty())
        throw std::runtime_error("the folder's games have no moves. Delete them.");
      std::printf("round %zu: losses on new games of value %.4f, policy %.4f\n", round + 1,
                  test(value_), test(policy_));
      std::fflush(stdout);
      learn(value_, kValueSchedule, round, rounds);
      learn(policy_, kPolicySchedule, round, rounds);
      const Weights weights{value_.net(), policy_.net()};
      folder_.end_round(round, weights);
      player_ = Nets(weights);
    }
  }

 private:
  Training(BoardKind kind, const TrainingFolder& folder, const Weights& from, Weights first)
      : kind_(kind),
        folder_(folder),
        seed_(std::hash<std::string>()(to_bytes(from))),
        player_(from),
        value_(std::move(first.value), value_loss),
        policy_(std::move(first.policy), policy_loss) {}

  std::vector<GameRecord> play(std::size_t round) {
    std::vector<GameRecord> games(kGamesPerRound, {Position(1, 1)});
    on_all_cores(games.size(), [&](std::size_t i) {
      games[i] = play_one_game(player_, kind_, kPlayouts,
                               amazons::derive_seed(seed_, round * kGamesPerRound + i));
    });
    folder_.save_games(round, games);
    return games;
  }

  void remember(std::size_t round, std::span<const GameRecord> games) {
    if (auto samples = samples_of(games); !samples.empty()) memory_.push_back(std::move(samples));
    while (memory_.size() > rounds_remembered(round)) memory_.pop_front();
  }

  float test(Learner& learner) {
    std::vector<const Sample*> samples;
    for (const Sample& sample : memory_.back() | std::views::take(kSamplesTested))
      samples.push_back(&sample);
    return learner.test(samples);
  }

  // The rate falls to zero by the end. The samples are used less while there are few.
  void learn(Learner& learner, Schedule schedule, std::size_t round, std::size_t rounds) {
    const float uses = std::min(schedule.uses_of_sample, 0.5F * static_cast<float>(memory_.size()));
    const auto batches = static_cast<std::size_t>(
        std::ceil(uses * static_cast<float>(memory_.back().size()) / kBatchSize));
    std::vector<const Sample*> batch(kBatchSize);
    for (std::size_t i = 0; i < batches; ++i) {
      for (const Sample*& sample : batch) {
        const std::vector<Sample>& samples = memory_[random_.below(memory_.size())];
        sample = &samples[random_.below(samples.size())];
      }
      const float left =
          static_cast<float>((rounds - round) * batches - i) / static_cast<float>(rounds * batches);
      learner.learn(batch, schedule.learning_rate * left, random_.next());
    }
  }

  BoardKind kind_;
  const TrainingFolder& folder_;
  std::uint64_t seed_;
  amazons::Random random_{seed_};
  Nets player_;
  Learner value_;
  Learner policy_;
  std::deque<std::vector<Sample>> memory_;  // By round.
};

void train(BoardKind kind, const TrainingFolder& folder, std::size_t rounds, const char* from) {
  if (folder.rounds_done() == 0 && std::filesystem::exists(folder.weights_file())) {
    throw std::runtime_error(folder.weights_file().string() +
                             " would be written over. Give it as FROM, with a new folder.");
  }
  const Weights weights = folder.rounds_done() > 0 ? read_weights(folder.weights_file())
                          : from != nullptr        ? read_weights(from)
                                                   : untrained_weights();
  // Its policy would begin again, with too few rounds left to learn in.
  if (folder.rounds_done() > 0 && weights.policy.blocks == 0) {
    throw std::runtime_error(folder.weights_file().string() +
                             " is of an earlier release. Give it as FROM, with a new folder.");
  }
  Training(kind, folder, weights).run(rounds);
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
    otrera::train(*kind, otrera::TrainingFolder(argv[2], *kind), rounds, argv[4]);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 1;
  }
}
