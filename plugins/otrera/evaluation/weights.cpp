#include "evaluation/weights.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <stdexcept>

namespace otrera {

namespace {

constexpr std::string_view kHeader = "otrera-weights 2\n";
constexpr std::string_view kHeaderOfVersion1 = "otrera-weights 1\n";
constexpr std::size_t kBytes = sizeof(ValueWeights) + 2 * sizeof(PolicyByPhase);
static_assert(std::endian::native == std::endian::little);

// It has fewer features, and one phase.
void read_version_1(std::string_view bytes, Weights& weights) {
  const auto take = [&](void* to, std::size_t size) {
    if (bytes.size() < size)
      throw std::runtime_error("these weights are cut short. Copy them again.");
    std::memcpy(to, bytes.data(), size);
    bytes.remove_prefix(size);
  };
  auto& table = weights.value.table;
  take(table.data(), kEnemyClaim.first * sizeof(Row));
  std::copy_n(table.begin(), kClaim.end(), table.begin() + kEnemyClaim.first);
  const auto take_for_all = [&](auto& phases) {
    take(phases.data(), sizeof phases[0]);
    std::fill(phases.begin() + 1, phases.end(), phases[0]);
  };
  take_for_all(weights.value.matrices);
  take_for_all(weights.steps);
  take_for_all(weights.arrows);
  if (!bytes.empty()) throw std::runtime_error("these weights are too long. Copy them again.");
}

}  // namespace

std::string to_bytes(const Weights& weights) {
  return std::string(kHeader).append(reinterpret_cast<const char*>(&weights), kBytes);
}

std::unique_ptr<Weights> weights_from_bytes(std::string_view bytes) {
  auto weights = std::make_unique<Weights>();
  if (bytes.starts_with(kHeaderOfVersion1)) {
    read_version_1(bytes.substr(kHeaderOfVersion1.size()), *weights);
  } else if (bytes.starts_with(kHeader) && bytes.size() == kHeader.size() + kBytes) {
    std::memcpy(weights.get(), &bytes[kHeader.size()], kBytes);
  } else {
    throw std::runtime_error("these are not whole weights of version 1 or 2. Train them again.");
  }
  return weights;
}

BoardKind kind_of(const Position& board) {
  constexpr int kMostSquares = 100;  // Larger ones are left out of the training.
  constexpr int kSquaresPerAmazonWhenRoomy = 8;
  const int amazons = count_amazons(board, Side::white) + count_amazons(board, Side::black);
  const int squares = board.width() * board.height();
  return squares <= kMostSquares && squares < kSquaresPerAmazonWhenRoomy * amazons
             ? BoardKind::crowded
             : BoardKind::roomy;
}

std::string name_of(BoardKind kind) { return kind == BoardKind::roomy ? "roomy" : "crowded"; }

const Nets& best_nets(BoardKind kind) {
  if (kind == BoardKind::roomy) {
    static const Nets roomy(*weights_from_bytes(roomy_weights_file()));
    return roomy;
  }
  static const Nets crowded(*weights_from_bytes(crowded_weights_file()));
  return crowded;
}

const Nets& level_nets() {
  static const Nets nets(*weights_from_bytes(level_weights_file()));
  return nets;
}

}  // namespace otrera
