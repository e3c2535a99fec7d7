// Measures positions a second of CPU time through Otrera's two nets, with each build of the kernels
// that this CPU can run. It fails on a regression in the fastest build's gain over the scalar one.
#include <amazons/fen.hpp>
#include <amazons/random.hpp>
#include <cstdio>
#include <ctime>

#include "evaluation/evaluator.hpp"

namespace {

using namespace otrera;

constexpr double kPolicyTarget = 6;

// About half of the gains in docs/performance.md, since CPUs differ. They were measured with AVX2,
// so other vector units are held to no limit.
constexpr double kPolicyLimit = 8;
constexpr double kValueLimit = 4.5;

std::vector<Board> positions_of_random_games() {
  amazons::Random random(1);
  std::vector<Board> positions;
  for (int game = 0; game < 50; ++game) {
    Position position = amazons::standard_start();
    for (int ply = 0; ply < 40 && position.has_move(); ++ply) {
      positions.emplace_back(position);
      position.play(random_move(position, random));
    }
  }
  return positions;
}

// The best of several passes, since noise only ever slows one down.
template <class Use>
double speed_of(const Kernels& kernels, const std::vector<Board>& positions, Use use) {
  double best = 0;
  for (int pass = 0; pass < 5; ++pass) {
    const Position& board = positions.front().position();
    Evaluator evaluator(best_nets(kind_of(board)), board, kernels);
    const std::clock_t start = std::clock();
    for (const Board& position : positions) use(evaluator, position);
    const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    best = std::max(best, static_cast<double>(evaluator.nodes()) / seconds);
  }
  return best;
}

bool check_gain(const char* net, double gain, double limit) {
  std::printf("The %s net is %.1f times as fast as scalar; limit at least %g: %s\n", net, gain,
              limit, gain >= limit ? "ok" : "REGRESSION");
  return gain >= limit;
}

}  // namespace

int main() {
  const std::vector<Board> positions = positions_of_random_games();
  std::vector<double> policy;
  std::vector<double> value;
  std::printf("%-10s%12s%12s\n", "Kernel", "Policy", "Value");
  for (const Kernels& kernels : all_kernels()) {
    policy.push_back(speed_of(kernels, positions, [](Evaluator& evaluator, const Board& at) {
      evaluator.policy_after(at, kNoMove);
    }));
    value.push_back(speed_of(
        kernels, positions, [](Evaluator& evaluator, const Board& at) { evaluator.evaluate(at); }));
    std::printf("%-10s%12.0f%12.0f\n", kernels.name.c_str(), policy.back(), value.back());
  }
  const bool has_limits = all_kernels().front().name == "AVX2";
  const double policy_gain = policy.front() / policy.back();
  const bool policy_ok = check_gain("policy", policy_gain, has_limits ? kPolicyLimit : 0);
  const bool value_ok =
      check_gain("value", value.front() / value.back(), has_limits ? kValueLimit : 0);
  std::printf("The policy net's target, at least %g times: %s\n", kPolicyTarget,
              policy_gain >= kPolicyTarget ? "met" : "missed");
  return policy_ok && value_ok ? 0 : 1;
}
