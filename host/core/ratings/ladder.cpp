#include "core/ratings/ladder.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <numeric>

namespace amazons::host {

namespace {

constexpr auto kRungs = std::to_array<Rung>({
#include "core/ratings/ladder.inc"
});

constexpr double kEloPerStep = 2;
constexpr double kEloBeyondRungs = 800;

}  // namespace

std::span<const Rung> ladder() { return kRungs; }

std::optional<std::vector<double>> ladder_ratings(const Position& start) {
  const auto board = std::ranges::find(kLadderBoards, name_of_start(start).value_or(""));
  if (board == kLadderBoards.end()) return std::nullopt;
  std::vector<double> ratings;
  ratings.reserve(kRungs.size());
  for (const Rung& rung : kRungs) ratings.push_back(rung.ratings.at(board - kLadderBoards.begin()));
  return ratings;
}

std::optional<int> rating_of_level(std::size_t level) {
  const auto rung = std::ranges::find(kRungs, fmt::format("level {}", level), &Rung::name);
  return rung == kRungs.end() ? std::nullopt : std::optional(rung->ratings.front());
}

RatingEstimate::RatingEstimate(std::span<const double> rungs)
    : lowest_(std::ranges::min(rungs) - kEloBeyondRungs),
      log_likelihoods_(static_cast<std::size_t>(
          (std::ranges::max(rungs) + kEloBeyondRungs - lowest_) / kEloPerStep)) {}

double RatingEstimate::rating_at(std::size_t index) const {
  return lowest_ + kEloPerStep * static_cast<double>(index);
}

void RatingEstimate::add(double opponent, std::size_t wins, std::size_t losses, double weight) {
  for (std::size_t i = 0; wins + losses > 0 && i < log_likelihoods_.size(); ++i) {
    const double lead = rating_at(i) - opponent;
    log_likelihoods_[i] += weight * (static_cast<double>(wins) * std::log(score_of(lead)) +
                                     static_cast<double>(losses) * std::log(score_of(-lead)));
  }
}

double RatingEstimate::quantile(double chance) const {
  const double most = std::ranges::max(log_likelihoods_);
  std::vector<double> sums = log_likelihoods_;
  for (double& term : sums) term = std::exp(term - most);
  std::partial_sum(sums.begin(), sums.end(), sums.begin());
  return rating_at(std::ranges::lower_bound(sums, chance * sums.back()) - sums.begin());
}

Rating RatingEstimate::rating() const {
  const double middle = quantile(0.5);
  const double error = std::max(quantile(0.975) - middle, middle - quantile(0.025));
  return {middle, std::hypot(error, kErrorOfRungs)};
}

}  // namespace amazons::host
