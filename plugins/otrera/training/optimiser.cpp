#include "training/optimiser.hpp"

#include <algorithm>
#include <cmath>

#include "training/tape.hpp"

namespace otrera {

namespace {

constexpr float kMeanRate = 0.1F;
constexpr float kSquareRate = 0.01F;
constexpr float kEpsilon = 1e-3F;  // Gradients are sums over a batch, not means.
// It keeps the averages of unused weights from decaying into slow subnormal numbers.
constexpr float kTiny = 1e-12F;
constexpr float kSizeOfStep = 0.2F;

using Matrix = std::array<Row, kWidth>;

void scale(std::span<Row> rows, float factor) {
  for (Row& row : rows) {
    for (float& number : row) number *= factor;
  }
}

// Brings each singular value near 1, by Newton-Schulz iteration, so that the matrix learns as fast
// in every direction.
void orthogonalise(std::span<Row> rows) {
  constexpr int kIterations = 5;
  constexpr std::array kPolynomial{3.4445F, -4.775F, 2.0315F};
  Row squares{};
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < kWidth; ++i) squares[i] += row[i] * row[i];
  }
  float length = 0;
  for (const float square : squares) length += square;
  if (length < kEpsilon * kEpsilon) return scale(rows, 0);
  scale(rows, 1 / std::sqrt(length));
  for (int iteration = 0; iteration < kIterations; ++iteration) {
    Matrix gram{};
    add_product(gram, rows[0].data(), 1, kWidth, rows, 1);
    Matrix factor = gram;
    scale(factor, kPolynomial[1]);
    add_product(factor, gram[0].data(), kWidth, 1, gram, kPolynomial[2]);
    Matrix before;
    std::ranges::copy(rows, before.begin());
    scale(rows, kPolynomial[0]);
    add_product(rows, before[0].data(), kWidth, 1, factor, 1);
  }
}

}  // namespace

void Optimiser::find_step(std::span<Row> gradient, bool is_matrix) {
  mean_.resize(gradient.size());
  mean_square_.resize(is_matrix ? 0 : gradient.size());
  square_weight_ += (1 - square_weight_) * kSquareRate;
  const float square_scale = 1 / square_weight_;
  for (std::size_t row = 0; row < gradient.size(); ++row) {
    Row& mean = mean_[row];
    Row& step = gradient[row];
    for (std::size_t i = 0; i < kWidth; ++i) mean[i] += (step[i] + kTiny - mean[i]) * kMeanRate;
    if (is_matrix) {
      for (std::size_t i = 0; i < kWidth; ++i) step[i] = mean[i] + (step[i] - mean[i]) * kMeanRate;
      continue;
    }
    Row& square = mean_square_[row];
    for (std::size_t i = 0; i < kWidth; ++i) {
      square[i] += (step[i] * step[i] + kTiny - square[i]) * kSquareRate;
      step[i] = mean[i] / (std::sqrt(square[i] * square_scale) + kEpsilon);
    }
  }
  if (!is_matrix) return;
  orthogonalise(gradient);
  scale(gradient, kSizeOfStep * std::sqrt(static_cast<float>(kWidth)));
}

}  // namespace otrera
