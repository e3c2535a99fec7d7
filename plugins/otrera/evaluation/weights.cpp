#include "evaluation/weights.hpp"

#include <bit>
#include <cstring>
#include <stdexcept>

namespace otrera {

namespace {

constexpr std::string_view kHeader = "otrera-weights 1\n";
constexpr std::size_t kBytes = sizeof(ValueWeights) + 2 * sizeof(PolicyWeights);
static_assert(std::endian::native == std::endian::little);

}  // namespace

std::string to_bytes(const Weights& weights) {
  return std::string(kHeader).append(reinterpret_cast<const char*>(&weights), kBytes);
}

std::unique_ptr<Weights> weights_from_bytes(std::string_view bytes) {
  if (!bytes.starts_with(kHeader) || bytes.size() != kHeader.size() + kBytes) {
    throw std::runtime_error("these are not whole weights of version 1. Train them again.");
  }
  auto weights = std::make_unique<Weights>();
  std::memcpy(weights.get(), &bytes[kHeader.size()], kBytes);
  return weights;
}

}  // namespace otrera
