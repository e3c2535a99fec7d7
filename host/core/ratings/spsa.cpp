#include "core/ratings/spsa.hpp"

#include <algorithm>
#include <amazons/random.hpp>
#include <cmath>

namespace amazons::host {

namespace {

// Spall's exponents, and his share of the run that damps the first steps. Fishtest has the same.
constexpr double kStepDecay = 0.602;
constexpr double kPerturbationDecay = 0.101;
constexpr double kDamping = 0.1;

// As shares of an option's range. The step is divided by the square root of the run's length.
constexpr double kLastPerturbation = 0.125;
constexpr double kLastStep = 0.1;

double width_of(const TunedOption& option) {
  return static_cast<double>(option.high) - static_cast<double>(option.low);
}

}  // namespace

Spsa::Spsa(Tuning tuning, std::size_t pairs, std::uint64_t seed)
    : tuning_(std::move(tuning)), pairs_(static_cast<double>(pairs)), seed_(seed) {
  for (const TunedOption& option : tuning_.options)
    course_.push_back(
        static_cast<double>(std::clamp(option.start, option.low, option.high) - option.low) /
        width_of(option));
}

double Spsa::share(std::size_t option, std::size_t pairs) const {
  return course_.at(pairs * tuning_.options.size() + option);
}

double Spsa::value(std::size_t option, std::size_t pairs) const {
  const TunedOption& range = tuning_.options[option];
  return static_cast<double>(range.low) + share(option, pairs) * width_of(range);
}

double Spsa::direction(std::size_t option, std::size_t pair) const {
  return derive_seed(derive_seed(seed_, pair), option + 1) % 2 == 0 ? 1 : -1;
}

double Spsa::perturbation(std::size_t pair) const {
  return kLastPerturbation * std::pow(pairs_ / static_cast<double>(pair + 1), kPerturbationDecay);
}

std::array<OptionValues, 2> Spsa::values_in(std::size_t pair) const {
  Random random(derive_seed(seed_, pair));
  std::array<OptionValues, 2> values;
  for (std::size_t i = 0; i < tuning_.options.size(); ++i) {
    const TunedOption& option = tuning_.options[i];
    const double middle = share(i, pair - std::min(pair, tuning_.lag));
    const double change = direction(i, pair) * perturbation(pair);
    for (const std::size_t side : {0, 1}) {
      // Rounding at random lets even an option with few values differ between the sides.
      const double rounding = static_cast<double>(random.below(1024)) / 1024;
      const double moved = std::clamp(side == 0 ? middle + change : middle - change, 0.0, 1.0);
      values[side].push_back(option.low +
                             static_cast<std::int64_t>(moved * width_of(option) + rounding));
    }
  }
  return values;
}

void Spsa::add(std::size_t wins_of_first) {
  const std::size_t pair = pairs_known();
  const double decay = std::pow(
      (1 + kDamping) * pairs_ / (kDamping * pairs_ + static_cast<double>(pair + 1)), kStepDecay);
  const double step =
      kLastStep / std::sqrt(pairs_) * decay * kLastPerturbation / perturbation(pair);
  const double lead = 2 * static_cast<double>(wins_of_first) - 2;
  for (std::size_t i = 0; i < tuning_.options.size(); ++i)
    course_.push_back(std::clamp(share(i, pair) + step * lead * direction(i, pair), 0.0, 1.0));
}

OptionValues Spsa::result() const {
  OptionValues values;
  const std::size_t first = pairs_known() / 2;
  for (std::size_t i = 0; i < tuning_.options.size(); ++i) {
    double sum = 0;
    for (std::size_t pairs = first; pairs <= pairs_known(); ++pairs) sum += value(i, pairs);
    values.push_back(std::llround(sum / static_cast<double>(pairs_known() - first + 1)));
  }
  return values;
}

}  // namespace amazons::host
