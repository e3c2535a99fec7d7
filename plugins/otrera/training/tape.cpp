// The learner is never shipped as a binary, so this is compiled for the CPU that builds it.
#include "training/tape.hpp"

#include "kernels/targets.hpp"

#define HWY_COMPILE_ONLY_STATIC
#include <hwy/highway.h>

#include <cmath>
#include <cstring>
#include <ranges>
#include <stdexcept>

namespace otrera {

namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, kWidth / 2> kFloats;
constexpr std::size_t kLanes = hn::MaxLanes(kFloats);
constexpr std::size_t kVectors = kWidth / kLanes;
using Vector = hn::Vec<decltype(kFloats)>;

// NOLINTNEXTLINE(bugprone-macro-parentheses): the first argument is a name to declare.
#define EACH(i, count) _Pragma("GCC unroll 8") for (std::size_t i = 0; i < (count); ++i)

Vector all(float value) { return hn::Set(kFloats, value); }
Vector load(const Row& row, std::size_t v) { return hn::Load(kFloats, &row[v * kLanes]); }
void store(Vector value, Row& row, std::size_t v) { hn::Store(value, kFloats, &row[v * kLanes]); }
void add_to(Row& row, std::size_t v, Vector a, Vector b) {
  store(hn::MulAdd(a, b, load(row, v)), row, v);
}
void add_to(Row& row, float factor, const Row& other) {
  EACH(v, kVectors) add_to(row, v, all(factor), load(other, v));
}

template <std::size_t kRows>
void add_product_at_once(Row* result, const float* factors, std::size_t row_step,
                         std::size_t k_step, std::span<const Row> matrix, float scale) {
  Vector sums[kRows][kVectors];  // NOLINT(modernize-avoid-c-arrays): they keep their alignment.
  EACH(i, kRows) EACH(v, kVectors) sums[i][v] = all(0);
  for (const Row& row : matrix) {
    EACH(i, kRows) EACH(v, kVectors) {
      sums[i][v] = hn::MulAdd(all(factors[i * row_step]), load(row, v), sums[i][v]);
    }
    factors += k_step;
  }
  EACH(i, kRows) EACH(v, kVectors) add_to(result[i], v, all(scale), sums[i][v]);
}

}  // namespace

void add_product(std::span<Row> result, const float* factors, std::size_t row_step,
                 std::size_t k_step, std::span<const Row> matrix, float scale) {
  std::size_t i = 0;
  const auto take = [&]<std::size_t kRows>() {
    for (; i + kRows <= result.size(); i += kRows) {
      add_product_at_once<kRows>(&result[i], factors + i * row_step, row_step, k_step, matrix,
                                 scale);
    }
  };
  // As many rows at once as the registers hold.
  if (kVectors <= 2) take.operator()<8>();
  if (kVectors <= 2) take.operator()<4>();
  if (kVectors <= 4) take.operator()<2>();
  take.operator()<1>();
}

void Tape::clear() {
  used_ = 0;
  operations_.clear();
}

Layer Tape::zeros(std::size_t rows) {
  if (used_ + rows >= kMostRows) throw std::length_error("the net is too large for its tape");
  const Layer layer{&values_[used_], &gradients_[used_], rows};
  used_ += rows;
  std::memset(layer.values, 0, rows * sizeof(Row));
  std::memset(layer.gradients, 0, rows * sizeof(Row));
  return layer;
}

void Tape::add(const Layer& result, const Layer& source) {
  operations_.push_back({Kind::add, result, source});
  const std::size_t step = source.rows == 1 ? 0 : 1;
  for (std::size_t i = 0; i < result.rows; ++i)
    add_to(result.values[i], source.scale, source.values[i * step]);
}

void Tape::add_sums(const Layer& result, const Layer& source, const Lists& lists) {
  operations_.push_back({Kind::sums, result, source, {}, &lists});
  for (std::size_t i = 0, item = 0; i < lists.count(); ++i) {
    Vector sums[kVectors];  // NOLINT(modernize-avoid-c-arrays)
    for (Vector& sum : sums) sum = all(0);
    for (; item < lists.end_of(i); ++item)
      EACH(v, kVectors) sums[v] += load(source.values[lists.items()[item]], v);
    EACH(v, kVectors) add_to(result.values[i], v, all(source.scale), sums[v]);
  }
}

void Tape::add_product(const Layer& result, const Layer& source, const Layer& matrix) {
  operations_.push_back({Kind::product, result, source, matrix});
  otrera::add_product({result.values, result.rows}, source.values->data(), kWidth, 1,
                      {matrix.values, matrix.rows}, matrix.scale);
}

void Tape::add_gated(const Layer& result, const Layer& source, const Layer& gate) {
  operations_.push_back({Kind::gated, result, source, gate});
  for (std::size_t i = 0; i < result.rows; ++i) {
    EACH(v, kVectors)
    add_to(result.values[i], v, load(source.values[i], v), all(gate.scale) * load(*gate.values, v));
  }
}

void Tape::add_dots(const Layer& result, const Layer& source, const Layer& vectors) {
  operations_.push_back({Kind::dots, result, source, vectors});
  for (std::size_t i = 0; i < result.rows; ++i) {
    for (std::size_t k = 0; k < vectors.rows; ++k) {
      Vector sum = all(0);
      EACH(v, kVectors) sum += load(source.values[i], v) * load(vectors.values[k], v);
      result.values[i][k] += vectors.scale * hn::GetLane(hn::SumOfLanes(kFloats, sum));
    }
  }
}

void Tape::relu(const Layer& layer) {
  operations_.push_back({Kind::relu, layer});
  for (Row& row : std::span(layer.values, layer.rows))
    EACH(v, kVectors) store(hn::Max(load(row, v), all(0)), row, v);
}

void Tape::keep_within(const Layer& layer, float limit, std::size_t columns) {
  constexpr float kSlope = 0.002F;
  for (std::size_t row = 0; row < layer.rows; ++row) {
    for (std::size_t i = 0; i < columns; ++i) {
      const float value = layer.values[row][i];
      if (std::abs(value) > limit) layer.gradients[row][i] += std::copysign(kSlope, value);
    }
  }
}

Layer Tape::copy(const Layer& source) {
  const Layer result = zeros(source.rows);
  add(result, source);
  return result;
}

Layer Tape::sums(const Layer& source, const Lists& lists) {
  const Layer result = zeros(lists.count());
  add_sums(result, source, lists);
  return result;
}

Layer Tape::product(const Layer& source, const Layer& matrix) {
  const Layer result = zeros(source.rows);
  add_product(result, source, matrix);
  return result;
}

void Tape::backward() {
  for (const Operation& operation : operations_ | std::views::reverse) run_backward(operation);
}

void Tape::run_backward(const Operation& operation) {
  // Copies, so that the compiler knows that no store changes them.
  const auto [kind, result, source, weights, lists] = operation;
  const std::span<Row> gradients(result.gradients, result.rows);
  switch (kind) {
    case Kind::add:
      for (std::size_t i = 0; i < result.rows; ++i)
        add_to(source.gradients[source.rows == 1 ? 0 : i], source.scale, gradients[i]);
      break;
    case Kind::sums:
      for (std::size_t i = 0, item = 0; i < result.rows; ++i) {
        const Row gradient = gradients[i];
        const std::uint16_t* const items = lists->items();
        for (const std::size_t end = lists->end_of(i); item < end; ++item)
          add_to(source.gradients[items[item]], source.scale, gradient);
      }
      break;
    case Kind::product:
      if (source.gradients != nullptr) {
        otrera::add_product({source.gradients, source.rows}, result.gradients->data(), kWidth, 1,
                            {weights.transposed, kWidth}, weights.scale);
      }
      otrera::add_product({weights.gradients, weights.rows}, source.values->data(), 1, kWidth,
                          gradients, weights.scale);
      break;
    case Kind::gated:
      for (std::size_t i = 0; i < result.rows; ++i) {
        EACH(v, kVectors) {
          const Vector gradient = all(weights.scale) * load(gradients[i], v);
          add_to(source.gradients[i], v, gradient, load(*weights.values, v));
          add_to(*weights.gradients, v, gradient, load(source.values[i], v));
        }
      }
      break;
    case Kind::dots:
      for (std::size_t i = 0; i < result.rows; ++i) {
        for (std::size_t k = 0; k < weights.rows; ++k) {
          add_to(source.gradients[i], weights.scale * gradients[i][k], weights.values[k]);
          add_to(weights.gradients[k], weights.scale * gradients[i][k], source.values[i]);
        }
      }
      break;
    case Kind::relu:
      for (std::size_t i = 0; i < result.rows; ++i) {
        EACH(v, kVectors) {
          const auto is_active = hn::Gt(load(result.values[i], v), all(0));
          store(hn::IfThenElseZero(is_active, load(gradients[i], v)), gradients[i], v);
        }
      }
      break;
  }
}

}  // namespace otrera
