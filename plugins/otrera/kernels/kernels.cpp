// Highway includes this file once for each vector unit.
#include "kernels/kernels.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <functional>
#include <numeric>

#include "kernels/targets.hpp"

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
#include "kernels/short_rows.inc"
#include "kernels/territory.inc"
// These use the distances and the rows.
#include "kernels/features.inc"
#include "kernels/graph_net.inc"
// This uses the graph network and the counts.
#include "kernels/policy_net.inc"

}  // namespace otrera::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

namespace otrera::HWY_NAMESPACE {

Kernels kernels() {
  return {hwy::TargetName(HWY_TARGET),
          count_after_moves,
          leads_after_moves,
          rank_scores,
          build_graph,
          run_value_net,
          score_steps,
          score_arrows};
}

}  // namespace otrera::HWY_NAMESPACE

#if HWY_ONCE
namespace otrera {

#ifdef OTRERA_WITHOUT_LIBHWY
// Highway's own dispatcher is in its compiled library, which this build does not link.
const std::vector<Kernels>& all_kernels() {
  static const std::vector<Kernels> all = [] {
    std::vector<Kernels> found;
#if HWY_ARCH_X86
    const bool has_sse4 = __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("pclmul") &&
                          __builtin_cpu_supports("aes");
    if (has_sse4 && __builtin_cpu_supports("x86-64-v4")) found.push_back(N_AVX3::kernels());
    if (has_sse4 && __builtin_cpu_supports("x86-64-v3")) found.push_back(N_AVX2::kernels());
    if (has_sse4) found.push_back(N_SSE4::kernels());
#endif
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
