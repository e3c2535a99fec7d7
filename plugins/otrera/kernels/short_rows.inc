// The nets' arithmetic, in integers.

// One row, in registers. Its sums saturate, so that an odd position cannot turn a sign.
class RowSum {
 public:
  HWY_INLINE RowSum() { EACH(v, kVectors) parts_[v] = hn::Zero(Tag()); }
  HWY_INLINE RowSum(const ShortRow& row) {
    EACH(v, kVectors) parts_[v] = hn::Load(Tag(), &row[v * kLanes]);
  }

  HWY_INLINE void add(const RowSum& other) {
    EACH(v, kVectors) parts_[v] = hn::SaturatedAdd(parts_[v], other.parts_[v]);
  }
  HWY_INLINE void add_gated(const RowSum& other, const RowSum& gate) {
    EACH(v, kVectors)
    parts_[v] = hn::SaturatedAdd(parts_[v], hn::MulFixedPoint15(other.parts_[v], gate.parts_[v]));
  }
  HWY_INLINE void raise_to(const RowSum& other) {
    EACH(v, kVectors) parts_[v] = hn::Max(parts_[v], other.parts_[v]);
  }
  HWY_INLINE void relu() { raise_to(RowSum()); }
  template <int kBits>
  HWY_INLINE void drop_bits() {
    const auto half = hn::Set(Tag(), 1 << (kBits - 1));
    EACH(v, kVectors) parts_[v] = hn::ShiftRight<kBits>(hn::SaturatedAdd(parts_[v], half));
  }
  HWY_INLINE void store(ShortRow& row) const {
    EACH(v, kVectors) hn::Store(parts_[v], Tag(), &row[v * kLanes]);
  }

 private:
  using Tag = hn::CappedTag<std::int16_t, kWidth>;
  static constexpr std::size_t kLanes = hn::MaxLanes(Tag());
  static constexpr std::size_t kVectors = kWidth / kLanes;
  hn::Vec<Tag> parts_[kVectors];
};

// Unsigned, so that a partial sum may wrap.
HWY_INLINE std::uint32_t dot(const ShortRow& a, const ShortRow& b) {
#if HWY_TARGET == HWY_SCALAR
  std::uint32_t total = 0;
  for (std::size_t i = 0; i < kWidth; ++i) total += a[i] * b[i];
  return total;
#else
  const hn::CappedTag<std::int32_t, kWidth / 2> wide;
  const hn::Repartition<std::int16_t, decltype(wide)> pairs;
  constexpr std::size_t kLanes = hn::MaxLanes(pairs);
  auto sum = hn::Zero(wide);
  auto more = sum;
  EACH(v, kWidth / kLanes) {
    sum = hn::ReorderWidenMulAccumulate(wide, hn::Load(pairs, &a[v * kLanes]),
                                        hn::Load(pairs, &b[v * kLanes]), sum, more);
  }
  return hn::GetLane(hn::SumOfLanes(wide, sum + more));
#endif
}

constexpr std::size_t kPairsAtOnce = 2;

// Inputs come in pairs, whose number is a multiple of kPairsAtOnce. Pair p of row r is at first[r *
// row_step + p * pair_step].
struct Inputs {
  const std::int16_t* first;
  std::size_t pairs = kWidth / 2;
  std::size_t row_step = kWidth;
  std::size_t pair_step = 2;
};

template <std::size_t kRows>
HWY_INLINE void multiply_at_once(Inputs inputs, const ShortRow* matrix, ShortRow* result) {
  constexpr int kRounding = 1 << (kMatrixBits - 1);
#if HWY_TARGET == HWY_SCALAR
  for (std::size_t out = 0; out < kWidth; ++out) {
    std::int64_t sum = kRounding;
    for (std::size_t in = 0; in < 2 * inputs.pairs; ++in) {
      sum += std::int64_t{inputs.first[in / 2 * inputs.pair_step + in % 2]} *
             matrix[in / 2 * 2 + 2 * out / kWidth][2 * out % kWidth + in % 2];
    }
    (*result)[out] = static_cast<std::int16_t>(
        std::clamp<std::int64_t>(sum >> kMatrixBits, INT16_MIN, INT16_MAX));
  }
#else
  const hn::CappedTag<std::int32_t, kWidth / 2> wide;
  const hn::Repartition<std::int16_t, decltype(wide)> pairs;
  const hn::Rebind<std::int16_t, decltype(wide)> narrow;
  constexpr std::size_t kLanes = hn::MaxLanes(wide);
  constexpr std::size_t kVectors = kWidth / kLanes;
  hn::Vec<decltype(wide)> sums[kRows][kVectors];
  hn::Vec<decltype(wide)> more[kRows][kVectors];  // Only some vector units use these.
  EACH(r, kRows) EACH(v, kVectors) sums[r][v] = more[r][v] = hn::Zero(wide);
  for (std::size_t first = 0; first < inputs.pairs; first += kPairsAtOnce) {
    EACH(i, kPairsAtOnce) EACH(r, kRows) {
      const std::size_t pair = first + i;
      std::int32_t both = 0;
      std::memcpy(&both, inputs.first + r * inputs.row_step + pair * inputs.pair_step, sizeof both);
      const auto factors = hn::BitCast(pairs, hn::Set(wide, both));
      EACH(v, kVectors) {
        const std::size_t at = 2 * v * kLanes;
        sums[r][v] = hn::ReorderWidenMulAccumulate(
            wide, factors, hn::Load(pairs, &matrix[2 * pair + at / kWidth][at % kWidth]),
            sums[r][v], more[r][v]);
#if HWY_ARCH_X86 && HWY_TARGET != HWY_EMU128
        asm(""
            : "+v"(sums[r][v].raw));  // Else GCC puts the additions off, and spills the products.
#endif
      }
    }
  }
  EACH(r, kRows) EACH(v, kVectors) {
    // The rounding comes last, since on NEON the lanes have other meanings until now.
    const auto sum = hn::RearrangeToOddPlusEven(sums[r][v], more[r][v]) + hn::Set(wide, kRounding);
    hn::Store(hn::DemoteTo(narrow, hn::ShiftRight<kMatrixBits>(sum)), narrow,
              &result[r][v * kLanes]);
  }
#endif
}

// Each of the inputs' rows times the matrix. It takes as many at once as the registers hold.
HWY_NOINLINE void multiply(const Inputs& all, std::size_t rows, const ShortRow* matrix,
                           ShortRow* result) {
  constexpr std::size_t kAtOnce =
      std::max<std::size_t>(hn::MaxLanes(hn::ScalableTag<int>()) / 4, 1);
  Inputs inputs = all;
  std::size_t row = 0;
  for (; row + kAtOnce <= rows; row += kAtOnce, inputs.first += kAtOnce * inputs.row_step)
    multiply_at_once<kAtOnce>(inputs, matrix, result + row);
  for (; row < rows; ++row, inputs.first += inputs.row_step)
    multiply_at_once<1>(inputs, matrix, result + row);
}
