#include "evaluation/weights_file.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <fstream>
#include <optional>
#include <stdexcept>

namespace otrera {

namespace {

constexpr std::string_view kFormat = "otrera-weights ";
constexpr std::size_t kMostBlocks = 9;  // Each number in the header is one digit.
static_assert(std::endian::native == std::endian::little);

// Training stays far below this, and sums of such weights cannot overflow.
constexpr float kLargestWeight = 1e6F;

class WeightsReader {
 public:
  explicit WeightsReader(std::string_view bytes) : bytes_(bytes) {}

  Weights read() {
    const std::size_t version = skip(kFormat) ? digit_before('\n').value_or(0) : 0;
    if (version < 1 || version > 3) {
      throw std::runtime_error(
          "these are not Otrera's weights of version 1, 2 or 3. Name a weights.bin from "
          "otrera-train.");
    }
    Weights weights = version == 3 ? read_nets() : upgrade(version);
    if (!bytes_.empty()) throw std::runtime_error("these weights are too long. Copy them again.");
    return weights;
  }

 private:
  bool skip(std::string_view text) {
    if (!bytes_.starts_with(text)) return false;
    bytes_.remove_prefix(text.size());
    return true;
  }

  std::optional<std::size_t> digit_before(char end) {
    for (char digit = '0'; digit <= '9'; ++digit) {
      if (skip(std::string{digit, end})) return digit - '0';
    }
    return std::nullopt;
  }

  void take_bytes(void* to, std::size_t size) {
    if (bytes_.size() < size)
      throw std::runtime_error("these weights are cut short. Copy them again.");
    std::memcpy(to, bytes_.data(), size);
    bytes_.remove_prefix(size);
  }

  void take(float* to, std::size_t count) {
    take_bytes(to, count * sizeof(float));
    if (!std::all_of(to, to + count, [](float one) { return std::abs(one) <= kLargestWeight; })) {
      throw std::runtime_error(
          "one of these weights is huge or no number. Copy or train them again.");
    }
  }

  void take_rows(Row* to, std::size_t rows, std::size_t width = kWidth) {
    for (Row& row : std::span(to, rows)) take(row.data(), width);
  }

  Weights read_nets() {
    const auto value_blocks = digit_before(' ');
    const auto policy_blocks = digit_before('\n');
    if (!value_blocks || !policy_blocks)
      throw std::runtime_error("these weights do not give their sizes. Copy them again.");
    Weights weights{Net({&kValueHead, *value_blocks}), Net({&kPolicyHead, *policy_blocks})};
    for (Net* net : {&weights.value, &weights.policy}) {
      for (Row& row : net->weights) {
        ShortRow stored;
        take_bytes(stored.data(), sizeof stored);
        for (std::size_t i = 0; i < kWidth; ++i)
          row[i] = static_cast<float>(stored[i]) / (1 << kStoredBits);
      }
    }
    return weights;
  }

  // Versions 1 and 2 are in floats. They have no blocks, and their policy sees only the counts.
  // Version 1 also has fewer features, and one phase.
  Weights upgrade(std::size_t version) {
    Weights weights{Net({&kValueHead, 0}), Net({&kPolicyHead, 0})};
    const int phases = version == 1 ? 1 : kPhases;
    upgrade_table(weights.value, version);
    for (int phase = 0; phase < phases; ++phase) upgrade_value(weights.value, phase);
    for (const Part::MoveHead* head : {&kPolicyHead.steps, &kPolicyHead.arrows}) {
      for (int phase = 0; phase < phases; ++phase)
        upgrade_policy(&weights.policy.weights[weights.policy.head_at(phase)], *head);
    }
    if (version == 1) {
      weights.value.copy_first_phase();
      weights.policy.copy_first_phase();
    }
    return weights;
  }

  // The biases were rows of the table.
  void upgrade_table(Net& net, std::size_t version) {
    Row* const rows = net.weights.data();
    take_rows(rows, kLead.first);
    take_rows(rows + net.core_at(0) + kCore.amazons.bias.first, 2);
    take_rows(rows + kLead.first, kEnemyClaim.first - kLead.first);
    take_rows(rows + net.head_at(0) + kValueHead.second_bias.first, 1);
    net.copy_first_phase();
    if (version == 1) {
      std::copy_n(rows, kClaim.end(), rows + kEnemyClaim.first);
    } else {
      take_rows(rows + kEnemyClaim.first, kFeatures - kEnemyClaim.first);
    }
  }

  void upgrade_value(Net& net, int phase) {
    Row* const core = &net.weights[net.core_at(phase)];
    Row* const head = &net.weights[net.head_at(phase)];
    for (const Parameter& matrix : kCore.amazon_message) take_rows(core + matrix.first, kWidth);
    take_rows(core + kCore.square_message.first, kWidth);
    for (std::size_t source = 0; source < kCore.amazons.from[0].size(); ++source) {
      for (const auto& side : kCore.amazons.from) take_rows(core + side[source].first, kWidth);
    }
    for (const Parameter& matrix : kCore.summary) take_rows(core + matrix.first, kWidth);
    take_rows(head + kValueHead.second.first, kWidth);
    for (const Parameter& output : kValueHead.outputs) {
      for (std::size_t input = 0; input < kWidth; ++input) {
        Row row;
        take_rows(&row, 1);
        for (std::size_t i = 0; i < output.rows; ++i) head[output.first + i][input] = row[i];
      }
    }
  }

  // Its linear term becomes two more units, as x is relu(x) - relu(-x).
  void upgrade_policy(Row* part, const Part::MoveHead& head) {
    constexpr std::size_t kUnits = 16;
    Row* const changes = part + head.changes[0].first;
    Row& output = part[head.output.first];
    take_rows(changes, kMoveCounts, kUnits);
    take_rows(&output, 1, kUnits);
    for (Row& row : std::span(changes, kMoveCounts)) {
      take(&row[kUnits], 1);
      row[kUnits + 1] = -row[kUnits];
    }
    output[kUnits] = 1;
    output[kUnits + 1] = -1;
    take_rows(part + head.base[0].first, kMoveCounts, kUnits);
    take_rows(part + head.bias.first, 1, kUnits);
  }

  std::string_view bytes_;
};

}  // namespace

std::string to_bytes(const Weights& weights) {
  std::string bytes = std::string(kFormat) + "3\n" + std::to_string(weights.value.blocks) + ' ' +
                      std::to_string(weights.policy.blocks) + '\n';
  for (const Net* net : {&weights.value, &weights.policy}) {
    for (const Row& row : net->weights) {
      ShortRow stored;
      for (std::size_t i = 0; i < kWidth; ++i) stored[i] = rounded(row[i] * (1 << kStoredBits));
      bytes.append(reinterpret_cast<const char*>(stored.data()), sizeof stored);
    }
  }
  return bytes;
}

Weights weights_from_bytes(std::string_view bytes) { return WeightsReader(bytes).read(); }

Weights read_weights(const std::filesystem::path& path) try {
  std::ifstream file;
  if (std::filesystem::is_regular_file(path)) file.open(path, std::ios::binary);
  if (!file.is_open())
    throw std::runtime_error("there is no such file to read. Give its full path.");
  // This much is enough to show that a file is too long.
  const std::size_t most = 2 * NetShape{&kPolicyHead, kMostBlocks}.rows() * sizeof(ShortRow);
  std::string bytes(std::min<std::uintmax_t>(std::filesystem::file_size(path), most), '\0');
  file.read(bytes.data(), std::ssize(bytes));
  bytes.resize(file.gcount());
  return weights_from_bytes(bytes);
} catch (const std::runtime_error& error) {
  throw std::runtime_error(path.lexically_normal().string() + ": " + error.what());
}

}  // namespace otrera
