// Highway includes this file once for each vector unit.
#include "kernels/kernels.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <functional>
#include <numeric>

// Only these targets are built. A board is an array of vectors, which SVE's vectors cannot form,
// and the others would only lengthen the build. Listing the wanted ones also leaves out those that
// newer versions of Highway add. The bit above HWY_NEON is NEON without AES, which older ones do
// not name.
#define HWY_DISABLED_TARGETS \
  (~(HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_NEON | HWY_NEON << 1 | HWY_EMU128 | HWY_SCALAR))
#ifndef HWY_COMPILE_ALL_ATTAINABLE
#define HWY_COMPILE_ALL_ATTAINABLE
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// It must follow those two.
#include <hwy/contrib/math/math-inl.h>

// Unrolling keeps these loops' vectors in registers. In the scalar build it would only add code.
#undef UNROLLED
#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128 || defined(OTRERA_NO_UNROLLING)
#define UNROLLED
#else
#define UNROLLED _Pragma("GCC unroll 10")
#endif
// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name to declare.
#define EACH(i, count) UNROLLED for (std::size_t i = 0; i < (count); ++i)
#define EACH_RANK(y) UNROLLED for (int y = 0; y < kRanks; ++y)
// NOLINTEND(bugprone-macro-parentheses)

HWY_BEFORE_NAMESPACE();
namespace otrera::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

#include "kernels/planes.inc"
// These use the planes.
#include "kernels/distances.inc"
#include "kernels/move_counts.inc"
#include "kernels/ranking.inc"
#include "kernels/rows.inc"
#include "kernels/territory.inc"
#include "kernels/value_net.inc"
// This uses the distances.
#include "kernels/features.inc"

}  // namespace otrera::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

namespace otrera::HWY_NAMESPACE {

Kernels kernels() {
  return {hwy::TargetName(HWY_TARGET),
          count_after_moves,
          bias_at_base,
          score_counts,
          leads_after_moves,
          rank_scores,
          build_graph,
          run_value_net,
          gather,
          scatter,
          multiply,
          relu};
}

}  // namespace otrera::HWY_NAMESPACE

#if HWY_ONCE
namespace otrera {

#ifdef OTRERA_WITHOUT_LIBHWY
// Highway's own dispatcher is in its compiled library, which this build does not link.
const std::vector<Kernels>& all_kernels() {
  static const std::vector<Kernels> all = [] {
    const bool has_sse4 = __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("pclmul") &&
                          __builtin_cpu_supports("aes");
    std::vector<Kernels> found;
    if (has_sse4 && __builtin_cpu_supports("x86-64-v4")) found.push_back(N_AVX3::kernels());
    if (has_sse4 && __builtin_cpu_supports("x86-64-v3")) found.push_back(N_AVX2::kernels());
    if (has_sse4) found.push_back(N_SSE4::kernels());
    found.push_back(HWY_STATIC_DISPATCH(kernels)());
    return found;
  }();
  return all;
}
#else
HWY_EXPORT(kernels);

const std::vector<Kernels>& all_kernels() {
  static const std::vector<Kernels> all = [] {
    std::vector<Kernels> found;
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
      hwy::GetChosenTarget().Update(target);
      found.push_back(HWY_DYNAMIC_DISPATCH(kernels)());
    }
    hwy::GetChosenTarget().DeInit();
    return found;
  }();
  return all;
}
#endif

}  // namespace otrera
#endif
