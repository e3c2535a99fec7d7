// Automatic differentiation, on layers of rows. Each operation is done at once, and noted, so that
// `backward` can find the gradient of any net that is written with them.
#pragma once

#include <vector>

#include "evaluation/net.hpp"

namespace otrera {

// For each row of a result, the rows of a source that it sums.
class Lists {
 public:
  void clear() { count_ = size_ = 0; }
  void add(int item, bool if_so = true) {
    items_[size_] = item;
    size_ += if_so ? 1 : 0;
  }
  void end_list() { ends_[count_++] = size_; }

  std::size_t count() const { return count_; }
  const std::uint16_t* items() const { return items_.data(); }
  std::size_t end_of(std::size_t list) const { return ends_[list]; }

 private:
  // There is room for each amazon to list every square, or for every step to have a list.
  static constexpr std::size_t kRoom = kBothSidesAmazons * kNetSquares + 1;

  std::vector<std::uint16_t> items_ = std::vector<std::uint16_t>(kRoom);
  std::vector<std::uint16_t> ends_ = std::vector<std::uint16_t>(kRoom);
  std::size_t count_ = 0;
  std::size_t size_ = 0;
};

// Activations or weights.
struct Layer {
  Row* values = nullptr;
  Row* gradients = nullptr;  // Inputs have none.
  std::size_t rows = 0;
  float scale = 1;                  // As a source, it counts for this much.
  const Row* transposed = nullptr;  // Of a matrix.

  Layer part(std::size_t first, std::size_t count) const {
    return {values + first, gradients + first, count, scale};
  }
  Layer times(float factor) const { return {values, gradients, rows, scale * factor}; }
};

// result[i] += scale * the sum over k of factors(i, k) * matrix[k], where the factor (i, k) is at
// factors[i * row_step + k * k_step].
void add_product(std::span<Row> result, const float* factors, std::size_t row_step,
                 std::size_t k_step, std::span<const Row> matrix, float scale);

// A layer must be finished before it serves as a source. The lists must last until `backward`.
class Tape {
 public:
  void clear();
  Layer zeros(std::size_t rows);
  Layer inputs(std::size_t rows) { return {zeros(rows).values, nullptr, rows}; }

  // A source of one row is added to each.
  void add(const Layer& result, const Layer& source);
  void add_sums(const Layer& result, const Layer& source, const Lists& lists);
  // These three take their scale from the weights.
  void add_product(const Layer& result, const Layer& source, const Layer& matrix);
  void add_gated(const Layer& result, const Layer& source, const Layer& gate);
  // Column k of the result gets the source's dot product with vector k.
  void add_dots(const Layer& result, const Layer& source, const Layer& vectors);
  void relu(const Layer& layer);
  // Adds a small loss for each number of a finished layer whose size is over the limit.
  static void keep_within(const Layer& layer, float limit, std::size_t columns = kWidth);

  Layer copy(const Layer& source);
  Layer sums(const Layer& source, const Lists& lists);
  Layer product(const Layer& source, const Layer& matrix);

  // The gradients of the outputs must be set. It adds to those of the weights.
  void backward();

 private:
  enum class Kind : std::uint8_t { add, sums, product, gated, dots, relu };
  struct Operation {
    Kind kind;
    Layer result;
    Layer source = {};
    Layer weights = {};
    const Lists* lists = nullptr;
  };

  static void run_backward(const Operation& operation);

  static constexpr std::size_t kMostRows = 1 << 16;

  std::vector<Row> values_ = std::vector<Row>(kMostRows);
  std::vector<Row> gradients_ = std::vector<Row>(kMostRows);
  std::size_t used_ = 0;
  std::vector<Operation> operations_;
};

}  // namespace otrera
