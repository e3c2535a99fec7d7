// All that Otrera has learned, and its file: a line with the format's version, then these floats
// in order, little-endian.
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

// Those of weights.bin.
const Weights& embedded_weights();

}  // namespace otrera
