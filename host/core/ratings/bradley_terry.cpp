#include "core/ratings/bradley_terry.hpp"

#include <algorithm>
#include <numeric>

namespace amazons::host {

namespace {

using Vector = std::vector<double>;
using Matrix = std::vector<Vector>;

// A normal prior around zero. Strengths are in log odds.
constexpr double kPriorDeviation = 800 / kEloPerLogOdds;
constexpr double kPriorVariance = kPriorDeviation * kPriorDeviation;

double dot(const Vector& a, const Vector& b, std::size_t first, std::size_t last) {
  return std::transform_reduce(a.data() + first, a.data() + last, b.data() + first, 0.0);
}

// A symmetric positive definite matrix as L * transpose(L).
class Cholesky {
 public:
  explicit Cholesky(Matrix matrix) : lower_(std::move(matrix)) {
    for (std::size_t i = 0; i < lower_.size(); ++i) {
      for (std::size_t j = 0; j <= i; ++j) {
        const double rest = lower_[i][j] - dot(lower_[i], lower_[j], 0, j);
        lower_[i][j] = i == j ? std::sqrt(rest) : rest / lower_[j][j];
      }
    }
  }

  Vector solve(Vector values) const {
    solve_lower(values, 0);
    for (std::size_t i = values.size(); i-- > 0;) {
      values[i] /= lower_[i][i];
      for (std::size_t j = 0; j < i; ++j) values[j] -= lower_[i][j] * values[i];
    }
    return values;
  }

  double inverse_diagonal(std::size_t i) const {
    Vector column(lower_.size());
    column[i] = 1;
    solve_lower(column, i);
    return dot(column, column, i, column.size());
  }

 private:
  // The values before `first` must be zero.
  void solve_lower(Vector& values, std::size_t first) const {
    for (std::size_t i = first; i < values.size(); ++i) {
      values[i] = (values[i] - dot(lower_[i], values, first, i)) / lower_[i][i];
    }
  }

  Matrix lower_;
};

// Of the log posterior. Only the lower triangle of the curvature is filled.
struct Slopes {
  Vector gradient;
  Matrix curvature;
};

Slopes slopes_at(const Vector& strengths, const WinTable& wins, const WinTable& distinct) {
  const std::size_t count = strengths.size();
  Slopes slopes{Vector(count), Matrix(count, Vector(count))};
  for (std::size_t i = 0; i < count; ++i) {
    slopes.gradient[i] -= strengths[i] / kPriorVariance;
    slopes.curvature[i][i] += 1 / kPriorVariance;
    for (std::size_t j = 0; j < i; ++j) {
      const double games = distinct[i][j] + distinct[j][i];
      if (games == 0) continue;
      const double expected = 1 / (1 + std::exp(strengths[j] - strengths[i]));
      const double surprise = games * wins[i][j] / (wins[i][j] + wins[j][i]) - games * expected;
      const double information = games * expected * (1 - expected);
      slopes.gradient[i] += surprise;
      slopes.gradient[j] -= surprise;
      slopes.curvature[i][i] += information;
      slopes.curvature[j][j] += information;
      slopes.curvature[i][j] -= information;
    }
  }
  return slopes;
}

}  // namespace

std::vector<Rating> bradley_terry(const WinTable& wins, const WinTable* distinct) {
  const WinTable& evidence = distinct != nullptr ? *distinct : wins;
  const std::size_t count = wins.size();
  Vector strengths(count);
  for (int round = 0; round < 200; ++round) {
    Slopes slopes = slopes_at(strengths, wins, evidence);
    const Vector step = Cholesky(std::move(slopes.curvature)).solve(slopes.gradient);
    double longest = 0;
    for (const double part : step) longest = std::max(longest, std::abs(part));
    // Newton's method can overshoot far from the top, so no step is longer than 1.
    for (std::size_t i = 0; i < count; ++i) strengths[i] += step[i] / std::max(longest, 1.0);
    if (longest < 1e-7) break;
  }

  const Cholesky curvature(slopes_at(strengths, wins, evidence).curvature);
  std::vector<Rating> ratings(count);
  for (std::size_t i = 0; i < count; ++i) {
    // Games say nothing about the average itself, so its share of the prior is taken out.
    const double variance =
        curvature.inverse_diagonal(i) - kPriorVariance / static_cast<double>(count);
    ratings[i] = {kEloPerLogOdds * strengths[i],
                  kEloPerLogOdds * kDeviationsFor95 * std::sqrt(std::max(variance, 0.0))};
  }
  return ratings;
}

}  // namespace amazons::host
