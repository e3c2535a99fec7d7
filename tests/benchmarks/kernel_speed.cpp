// Positions a second through Otrera's two nets, with each kernel that this CPU can run. It fails
// unless the fastest runs the policy six times as fast as the scalar build.
#include <amazons/fen.hpp>
#include <amazons/random.hpp>
#include <chrono>
#include <cstdio>

#include "evaluation/evaluator.hpp"

namespace {

using namespace otrera;

constexpr double kTarget = 6;

std::vector<Position> positions_of_random_games() {
  amazons::Random random(1);
  std::vector<Position> positions;
  for (int game = 0; game < 50; ++game) {
    Position position = amazons::standard_start();
    for (int ply = 0; ply < 40 && position.has_move(); ++ply) {
      positions.push_back(position);
      position.play(random_move(position, random));
    }
  }
  return positions;
}

// The best of several passes, since noise only ever slows one down.
template <class Use>
double speed_of(const Kernels& kernels, const std::vector<Position>& positions, Use use) {
  double best = 0;
  for (int pass = 0; pass < 5; ++pass) {
    Evaluator evaluator(embedded_weights(), positions.front(), kernels);
    const auto start = std::chrono::steady_clock::now();
    for (const Position& position : positions) use(evaluator, position);
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
    best = std::max(best, static_cast<double>(evaluator.nodes()) / time.count());
  }
  return best;
}

}  // namespace

int main() {
  const std::vector<Position> positions = positions_of_random_games();
  std::vector<double> policy;
  std::printf("%-10s%12s%12s\n", "Kernel", "Policy", "Value");
  for (const Kernels& kernels : all_kernels()) {
    policy.push_back(speed_of(kernels, positions, [](Evaluator& evaluator, const Position& at) {
      evaluator.policy_after(at, kNoMove);
    }));
    const double value = speed_of(kernels, positions, [](Evaluator& evaluator, const Position& at) {
      evaluator.evaluate(at);
    });
    std::printf("%-10s%12.0f%12.0f\n", kernels.name.c_str(), policy.back(), value);
  }
  const double gain = policy.front() / policy.back();
  std::printf("The policy is %.1f times as fast: %s\n", gain, gain >= kTarget ? "met" : "MISSED");
  return gain >= kTarget ? 0 : 1;
}
