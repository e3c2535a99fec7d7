#include "evaluation/weights.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <fstream>
#include <stdexcept>

namespace otrera {

namespace {

constexpr std::string_view kHeader = "otrera-weights 2\n";
constexpr std::string_view kHeaderOfVersion1 = "otrera-weights 1\n";
constexpr std::size_t kBytes = sizeof(ValueWeights) + 2 * sizeof(PolicyByPhase);
static_assert(std::endian::native == std::endian::little);

// Training stays far below this, and sums of such weights cannot overflow.
constexpr float kLargestWeight = 1e6F;

void take_floats(std::string_view& bytes, void* to, std::size_t size) {
  if (bytes.size() < size)
    throw std::runtime_error("these weights are cut short. Copy them again.");
  for (std::size_t at = 0; at < size; at += sizeof(float)) {
    float weight = 0;
    std::memcpy(&weight, &bytes[at], sizeof weight);
    if (std::isnan(weight) || std::abs(weight) > kLargestWeight)
      throw std::runtime_error(
          "one of these weights is huge or no number. Copy or train them again.");
  }
  std::memcpy(to, bytes.data(), size);
  bytes.remove_prefix(size);
}

// It has fewer features, and one phase.
void read_version_1(std::string_view& bytes, Weights& weights) {
  const auto take = [&](void* to, std::size_t size) { take_floats(bytes, to, size); };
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
}

}  // namespace

std::string to_bytes(const Weights& weights) {
  return std::string(kHeader).append(reinterpret_cast<const char*>(&weights), kBytes);
}

std::unique_ptr<Weights> weights_from_bytes(std::string_view bytes) {
  auto weights = std::make_unique<Weights>();
  if (bytes.starts_with(kHeaderOfVersion1)) {
    bytes.remove_prefix(kHeaderOfVersion1.size());
    read_version_1(bytes, *weights);
  } else if (bytes.starts_with(kHeader)) {
    bytes.remove_prefix(kHeader.size());
    take_floats(bytes, weights.get(), kBytes);
  } else {
    throw std::runtime_error(
        "these are not Otrera's weights of version 1 or 2. Name a weights.bin from otrera-train.");
  }
  if (!bytes.empty()) throw std::runtime_error("these weights are too long. Copy them again.");
  return weights;
}

std::unique_ptr<Weights> read_weights(const std::filesystem::path& path) try {
  std::ifstream file;
  if (std::filesystem::is_regular_file(path)) file.open(path, std::ios::binary);
  if (!file.is_open())
    throw std::runtime_error("there is no such file to read. Give its full path.");
  std::string bytes(kHeader.size() + kBytes + 1, '\0');  // One more shows a file to be too long.
  file.read(bytes.data(), std::ssize(bytes));
  bytes.resize(file.gcount());
  return weights_from_bytes(bytes);
} catch (const std::runtime_error& error) {
  throw std::runtime_error(path.lexically_normal().string() + ": " + error.what());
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
