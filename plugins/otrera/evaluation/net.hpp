// A net as it is trained and stored, in floats. kernels/layout.hpp has the order of its rows.
#pragma once

#include "kernels/quantised_net.hpp"

namespace otrera {

struct alignas(64) Row : std::array<float, kWidth> {};

struct Net : NetShape {
  // Its weights are all zero.
  explicit Net(NetShape shape) : NetShape(shape), weights(rows()) {}

  // Gives every phase the weights of the first.
  void copy_first_phase();

  std::vector<Row> weights;
};

struct Weights {
  Net value;
  Net policy;
};

// A stored weight is a 16-bit integer, with this many bits after the point.
inline constexpr int kStoredBits = 11;

// The nearest 16-bit integer.
std::int16_t rounded(float value);

// The most that both the file and the engine can hold.
float largest_weight_of(const Parameter& parameter);

QuantisedNet quantised(const Net& net);

}  // namespace otrera
