#include "core/ratings/bradley_terry.hpp"

#include <algorithm>
#include <amazons/random.hpp>
#include <array>
#include <limits>
#include <numeric>
#include <stdexcept>

#define EIGEN_NO_DEBUG
#include <Eigen/Cholesky>

namespace amazons::host {

namespace {

// Strengths are in log odds. Each player has a column.
using Values = Eigen::Array<double, 1, Eigen::Dynamic>;
constexpr int kSamples = 64;  // One for each bit of a random number.
using Samples = Eigen::Array<float, kSamples, Eigen::Dynamic>;

double squared(double value) { return value * value; }

// One for each pair that has evidence, in an order that does not depend on the one given.
std::vector<Meeting> merged(std::vector<Meeting> meetings, std::size_t players) {
  for (Meeting& meeting : meetings) {
    if (meeting.first < meeting.second) {
      std::swap(meeting.first, meeting.second);
      std::swap(meeting.first_wins, meeting.second_wins);
    }
    if (meeting.first >= players) throw std::out_of_range("a meeting names an unknown player");
  }
  const auto pair = [](const Meeting& meeting) {
    return std::uint64_t{meeting.first} << 32 | meeting.second;
  };
  if (!std::ranges::is_sorted(meetings, {}, pair)) std::ranges::sort(meetings, {}, pair);
  std::size_t kept = 0;
  for (const Meeting& meeting : meetings) {
    if (kept == 0 || pair(meetings[kept - 1]) != pair(meeting)) {
      meetings[kept++] = meeting;
      continue;
    }
    meetings[kept - 1].first_wins += meeting.first_wins;
    meetings[kept - 1].second_wins += meeting.second_wins;
    meetings[kept - 1].distinct_games += meeting.distinct_games;
  }
  meetings.resize(kept);
  std::erase_if(meetings, [](const Meeting& meeting) {
    return meeting.first == meeting.second || meeting.games() == 0 || meeting.distinct_games == 0;
  });
  return meetings;
}

// The gradient and the curvature of the log posterior. The curvature is a sparse matrix: it has
// `diagonal`, and minus its link's information for each pair of players that are not fixed.
struct Slopes {
  struct Link {
    std::uint32_t first;
    std::uint32_t second;
    double information;
  };

  Values gradient;
  Values diagonal;
  std::vector<Link> links;

  void measure(const Values& strengths, const std::vector<Prior>& priors,
               const std::vector<Meeting>& meetings) {
    gradient = diagonal = Values::Zero(strengths.size());
    links.clear();
    links.reserve(meetings.size());
    const Values odds = strengths.exp();
    for (const Meeting& meeting : meetings) {
      const auto [first, second, wins, losses, distinct] = meeting;
      const auto games = static_cast<double>(meeting.games());
      const double weight = std::min(distinct / games, 1.0);
      const double share = 1 / (odds[first] + odds[second]);
      const double winning = odds[first] * share;
      const double losing = odds[second] * share;
      const double surprise = weight * (wins * losing - losses * winning);
      const double information = weight * games * winning * losing;
      gradient[first] += surprise;
      gradient[second] -= surprise;
      diagonal[first] += information;
      diagonal[second] += information;
      if (priors[first].deviation > 0 && priors[second].deviation > 0)
        links.push_back({first, second, information});
    }
    for (Eigen::Index i = 0; i < strengths.size(); ++i) {
      const auto [elo, deviation] = priors[i];
      const double precision = deviation > 0 ? squared(kEloPerLogOdds / deviation) : 1;
      diagonal[i] += precision;
      gradient[i] -= precision * (strengths[i] - elo / kEloPerLogOdds);
      if (deviation == 0) gradient[i] = 0;
    }
  }

  // For each player, the sum of its opponents' columns, by their links' information.
  template <class Rows>
  Rows linked(const Rows& rows) const {
    Rows sums = Rows::Zero(rows.rows(), rows.cols());
    for (const Link& link : links) {
      const auto information = static_cast<typename Rows::Scalar>(link.information);
      sums.col(link.first) += information * rows.col(link.second);
      sums.col(link.second) += information * rows.col(link.first);
    }
    return sums;
  }

  // Divides each row by the curvature, with conjugate gradients, since a sparse factor would fill
  // in. Eigen's own take one row at a time, and so would read the links once for each sample.
  template <class Rows>
  Rows solve(Rows rest, double tolerance) const {
    using Scalar = typename Rows::Scalar;
    using Column = Eigen::Array<Scalar, Rows::RowsAtCompileTime, 1>;
    const auto own = [&](Eigen::Index i) { return static_cast<Scalar>(diagonal[i]); };
    const Eigen::Index count = rest.cols();
    Rows solution = Rows::Zero(rest.rows(), count);
    Rows direction = solution;
    Column last = Column::Ones();
    double goal = 0;
    for (Eigen::Index round = 0; round < 2 * count + 10; ++round) {
      Column left = Column::Zero();
      for (Eigen::Index i = 0; i < count; ++i) left += rest.col(i).square() / own(i);
      if (round == 0) goal = squared(tolerance) * left.sum();
      if (left.sum() <= goal) break;
      const Column turn = left / last;
      for (Eigen::Index i = 0; i < count; ++i)
        direction.col(i) = rest.col(i) / own(i) + turn * direction.col(i);
      Rows change = linked(direction);
      Column bend = Column::Constant(std::numeric_limits<Scalar>::min());
      for (Eigen::Index i = 0; i < count; ++i) {
        change.col(i) = own(i) * direction.col(i) - change.col(i);
        bend += change.col(i) * direction.col(i);
      }
      const Column length = left / bend;
      for (Eigen::Index i = 0; i < count; ++i) {
        solution.col(i) += length * direction.col(i);
        rest.col(i) -= length * change.col(i);
      }
      last = left + std::numeric_limits<Scalar>::min();
    }
    return solution;
  }
};

// The diagonal of the curvature's inverse.
Values exact_variances(const Slopes& slopes) {
  const Eigen::Index count = slopes.diagonal.size();
  Eigen::MatrixXd lower = Eigen::MatrixXd::Zero(count, count);
  for (Eigen::Index i = 0; i < count; ++i) lower(i, i) = slopes.diagonal[i];
  for (const auto& [first, second, information] : slopes.links) lower(first, second) = -information;
  const Eigen::LLT<Eigen::Ref<Eigen::MatrixXd>> in_place(lower);
  // The factor's inverse is triangular too, which saves two thirds of the work.
  constexpr Eigen::Index kWidth = 96;
  Values variances(count);
  for (Eigen::Index first = 0; first < count; first += kWidth) {
    const Eigen::Index rest = count - first;
    Eigen::MatrixXd columns = Eigen::MatrixXd::Identity(rest, std::min(kWidth, rest));
    lower.bottomRightCorner(rest, rest).triangularView<Eigen::Lower>().solveInPlace(columns);
    for (Eigen::Index i = 0; i < columns.cols(); ++i)
      variances[first + i] = columns.col(i).squaredNorm();
  }
  return variances;
}

// A player's variance is what it would be if its opponents were known, which is exact and most of
// it, plus the variance of their weighted mean, which comes from samples of the posterior.
Values sampled_variances(const Slopes& slopes, const Values& strengths) {
  const Eigen::Index count = strengths.size();
  // The noise goes by rank, so that the players' order does not matter.
  std::vector<std::uint32_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::uint32_t i) { return strengths[i]; });
  std::vector<std::uint32_t> ranks(count);
  for (std::uint32_t rank = 0; rank < count; ++rank) ranks[order[rank]] = rank;
  const auto noise = [&](std::uint32_t a, std::uint32_t b, double variance) {
    const auto [low, high] = std::minmax(ranks[a], ranks[b]);
    const std::uint64_t bits = derive_seed(low, high);
    const auto size = static_cast<float>(std::sqrt(variance)) * (ranks[a] == low ? 1.0F : -1.0F);
    const std::array sizes{size, -size};
    Eigen::Array<float, kSamples, 1> column;
    for (int i = 0; i < kSamples; ++i) column[i] = sizes[bits >> i & 1];
    return column;
  };

  // Their covariance is the curvature, so that of the solutions is its inverse.
  Samples pushes = Samples::Zero(kSamples, count);
  for (const auto& [first, second, information] : slopes.links) {
    const auto push = noise(first, second, information);
    pushes.col(first) += push;
    pushes.col(second) -= push;
  }
  const Values unlinked = slopes.diagonal - slopes.linked<Values>(Values::Ones(count));
  for (std::uint32_t i = 0; i < count; ++i) pushes.col(i) += noise(i, i, unlinked[i]);

  const Samples pulls = slopes.linked(slopes.solve(std::move(pushes), 3e-5));
  Values variances(count);
  for (Eigen::Index i = 0; i < count; ++i)
    variances[i] = (1 + pulls.col(i).square().mean() / slopes.diagonal[i]) / slopes.diagonal[i];
  return variances;
}

}  // namespace

std::vector<Rating> fit_ratings(const std::vector<Prior>& priors, std::vector<Meeting> meetings,
                                std::size_t most_exact) {
  meetings = merged(std::move(meetings), priors.size());
  if (priors.empty()) return {};
  const auto count = static_cast<Eigen::Index>(priors.size());
  Values strengths(count);
  for (Eigen::Index i = 0; i < count; ++i) strengths[i] = priors[i].elo / kEloPerLogOdds;
  Slopes slopes;
  for (int round = 0; round < 500; ++round) {
    // Newton's method can overshoot far from the top. This damping fades there, and until then
    // keeps each player's step so short that the posterior is sure to rise.
    constexpr double kLongestStep = 0.85;
    slopes.measure(strengths, priors, meetings);
    slopes.diagonal += slopes.gradient.abs() / kLongestStep;
    const Values step = slopes.solve(slopes.gradient, 1e-2);
    strengths += step;
    if (step.abs().maxCoeff() < 1e-9) break;
  }

  slopes.measure(strengths, priors, meetings);
  const Values variances =
      priors.size() <= most_exact ? exact_variances(slopes) : sampled_variances(slopes, strengths);
  std::vector<Rating> ratings(count);
  for (Eigen::Index i = 0; i < count; ++i) {
    ratings[i].elo = priors[i].elo;
    if (priors[i].deviation == 0) continue;
    // The last digits are noise, which must not part equals or put a minus before a zero.
    const double elo = std::round(kEloPerLogOdds * strengths[i] * 1e6) / 1e6 + 0.0;
    ratings[i] = {elo, kEloPerLogOdds * kDeviationsFor95 * std::sqrt(variances[i])};
  }
  return ratings;
}

std::vector<Rating> bradley_terry(std::size_t players, std::vector<Meeting> meetings) {
  constexpr Prior kWeak{.elo = 0, .deviation = 800};
  std::vector<Rating> ratings;
  for (const Rating& fitted :
       fit_ratings(std::vector(players, kWeak), std::move(meetings), players)) {
    // Games say nothing about the average itself, so its share of the prior is taken out.
    const double shared =
        squared(kDeviationsFor95 * kWeak.deviation) / static_cast<double>(players);
    ratings.push_back({fitted.elo, std::sqrt(std::max(squared(fitted.error) - shared, 0.0))});
  }
  return ratings;
}

}  // namespace amazons::host
