// The file of weights. Its first line has the format's version, and its second the number of blocks
// of the value net and of the policy net. Their rows follow, as little-endian integers.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "evaluation/net.hpp"

namespace otrera {

std::string to_bytes(const Weights& weights);

// Earlier versions are upgraded, and keep their meaning. Both throw std::runtime_error, with the
// cause.
Weights weights_from_bytes(std::string_view bytes);
Weights read_weights(const std::filesystem::path& path);

}  // namespace otrera
