// The value net's arithmetic.

using Floats = hn::CappedTag<float, 8>;
using FloatVector = hn::Vec<Floats>;
constexpr std::size_t kFloatLanes = hn::MaxLanes(Floats());

// A row is worked on in slices of this many vectors, which stay in registers.
constexpr std::size_t kSlice = 4;
constexpr std::size_t kSliceWidth = kSlice * kFloatLanes;

HWY_INLINE FloatVector load(const Row& row, std::size_t first, std::size_t vector) {
  return hn::Load(Floats(), &row[first + vector * kFloatLanes]);
}

HWY_INLINE void store(FloatVector value, Row& row, std::size_t first, std::size_t vector) {
  hn::Store(value, Floats(), &row[first + vector * kFloatLanes]);
}

HWY_INLINE FloatVector load_if(bool add, const Row& row, std::size_t first, std::size_t vector) {
  return add ? load(row, first, vector) : hn::Zero(Floats());
}

void gather(Row* result, const Row* source, RowLists lists, float scale, bool add) {
  const FloatVector factor = hn::Set(Floats(), scale);
  for (std::size_t first = 0; first < kWidth; first += kSliceWidth) {
    for (std::size_t i = 0, item = 0; i < lists.count; ++i) {
      FloatVector sums[kSlice];
      EACH(v, kSlice) sums[v] = hn::Zero(Floats());
      for (; item < lists.ends[i]; ++item) {
        EACH(v, kSlice) sums[v] += load(source[lists.items[item]], first, v);
      }
      EACH(v, kSlice) {
        store(hn::MulAdd(sums[v], factor, load_if(add, result[i], first, v)), result[i], first, v);
      }
    }
  }
}

void scatter(const Row* result, Row* source, RowLists lists, float scale) {
  for (std::size_t first = 0; first < kWidth; first += kSliceWidth) {
    for (std::size_t i = 0, item = 0; i < lists.count; ++i) {
      FloatVector shares[kSlice];
      EACH(v, kSlice) shares[v] = load(result[i], first, v) * hn::Set(Floats(), scale);
      for (; item < lists.ends[i]; ++item) {
        Row& row = source[lists.items[item]];
        EACH(v, kSlice) store(load(row, first, v) + shares[v], row, first, v);
      }
    }
  }
}

template <std::size_t kRows>
HWY_INLINE void multiply_rows(Row* result, Factors factors, std::span<const Row> matrix, bool add) {
  for (std::size_t first = 0; first < kWidth; first += kSliceWidth) {
    FloatVector sums[kRows][kSlice];
    EACH(i, kRows) EACH(v, kSlice) sums[i][v] = load_if(add, result[i], first, v);
    for (std::size_t k = 0; k < matrix.size(); ++k) {
      EACH(i, kRows) {
        const auto factor =
            hn::Set(Floats(), factors.first[i * factors.row_step + k * factors.k_step]);
        EACH(v, kSlice) sums[i][v] = hn::MulAdd(factor, load(matrix[k], first, v), sums[i][v]);
      }
    }
    EACH(i, kRows) EACH(v, kSlice) store(sums[i][v], result[i], first, v);
  }
}

// Two rows at a time, because one does not keep the multipliers busy.
void multiply(std::span<Row> result, Factors factors, std::span<const Row> matrix, bool add) {
  std::size_t i = 0;
  for (; i + 2 <= result.size(); i += 2, factors.first += 2 * factors.row_step) {
    multiply_rows<2>(&result[i], factors, matrix, add);
  }
  if (i < result.size()) multiply_rows<1>(&result[i], factors, matrix, add);
}

void relu(std::span<Row> values, const Row* gates) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    EACH(v, kWidth / kFloatLanes) {
      const auto open = hn::Gt(load(gates[i], 0, v), hn::Zero(Floats()));
      store(hn::IfThenElseZero(open, load(values[i], 0, v)), values[i], 0, v);
    }
  }
}
