#include "evaluation/net.hpp"

#include <algorithm>
#include <cmath>

namespace otrera {

namespace {

void quantise(const Parameter& parameter, const Row* rows, ShortRow* result) {
  const float unit = std::ldexp(parameter.scale, parameter.bits);
  for (std::size_t row = 0; row < parameter.rows; ++row) {
    for (std::size_t column = 0; column < kWidth; ++column) {
      const std::size_t at =
          parameter.is_matrix ? row / 2 * 2 * kWidth + 2 * column + row % 2 : row * kWidth + column;
      result[at / kWidth][at % kWidth] = rounded(unit * rows[row][column]);
    }
  }
}

}  // namespace

std::int16_t rounded(float value) {
  return static_cast<std::int16_t>(std::lrint(std::clamp<float>(value, -INT16_MAX, INT16_MAX)));
}

float largest_weight_of(const Parameter& parameter) {
  return INT16_MAX / std::max<float>(std::ldexp(parameter.scale, parameter.bits), 1 << kStoredBits);
}

void Net::copy_first_phase() {
  for (int phase = 1; phase < kPhases; ++phase)
    std::copy_n(&weights[core_at(0)], phase_rows(), &weights[core_at(phase)]);
}

QuantisedNet quantised(const Net& net) {
  QuantisedNet result{net, std::vector<ShortRow>(net.rows())};
  for (int feature = 0; feature < kFeatures; ++feature) {
    quantise({0, 1, false, scale_of(feature), kFineBits}, &net.weights[feature],
             &result.weights[feature]);
  }
  for (int phase = 0; phase < kPhases; ++phase) {
    net.for_each_parameter(phase, [&](const Parameter& parameter, std::size_t at) {
      quantise(parameter, &net.weights[at], &result.weights[at]);
    });
  }
  return result;
}

}  // namespace otrera
