// Tunes options by SPSA. In each pair of games one side has every option moved up or down at
// random, and the other has the opposite. The options then move towards the side that won both
// games.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace amazons::host {

struct TunedOption {
  std::string name = {};
  std::int64_t low = 0;
  std::int64_t high = 0;
  std::int64_t start = 0;  // The bot's own value, which may be outside that range.

  static constexpr std::int64_t kFarthest = 1'000'000'000'000;  // From zero.

  bool is_sound() const { return -kFarthest <= low && low < high && high <= kFarthest; }
};

struct Tuning {
  std::vector<TunedOption> options = {};
  // A pair's values ignore this many of the pairs before it, which can so be played at the same
  // time.
  std::size_t lag = 0;
};

// One for each option.
using OptionValues = std::vector<std::int64_t>;

// It follows from the seed and the results in the order of the pairs, so nothing of it is stored,
// and its arithmetic may never change.
class Spsa {
 public:
  Spsa(Tuning tuning, std::size_t pairs, std::uint64_t seed);

  std::size_t pairs_known() const { return course_.size() / tuning_.options.size() - 1; }
  bool can_play(std::size_t pair) const { return pair <= pairs_known() + tuning_.lag; }

  // Of the first side and the second.
  std::array<OptionValues, 2> values_in(std::size_t pair) const;

  // For the next pair.
  void add(std::size_t wins_of_first);

  // After that many pairs.
  double value(std::size_t option, std::size_t pairs) const;

  // The mean of the second half of the course so far, which has less noise than its end.
  OptionValues result() const;

 private:
  double share(std::size_t option, std::size_t pairs) const;
  double direction(std::size_t option, std::size_t pair) const;
  double perturbation(std::size_t pair) const;

  Tuning tuning_;
  double pairs_;
  std::uint64_t seed_;
  // Each option as a share of its range, at the start and after each pair.
  std::vector<double> course_;
};

}  // namespace amazons::host
