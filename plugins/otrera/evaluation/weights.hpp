// The weights of the nets, and their file format: a line with the format's version, then the floats
// of Weights in order, little-endian.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "evaluation/policy_net.hpp"
#include "evaluation/value_net.hpp"

namespace otrera {

struct Weights {
  ValueWeights value;
  PolicyWeights steps;
  PolicyWeights arrows;
};

std::string to_bytes(const Weights& weights);

// Throws std::runtime_error for another version or size.
std::unique_ptr<Weights> weights_from_bytes(std::string_view bytes);

// The contents of weights.bin, which the build compiles in.
const Weights& embedded_weights();

}  // namespace otrera
