// This must come before Highway.
#pragma once

// Only these targets are built. A board is an array of vectors, which SVE's vectors cannot form,
// and the others would only lengthen the build. Listing the wanted ones also leaves out those that
// newer versions of Highway add. The bit above HWY_NEON is NEON without AES, which older ones do
// not name.
#define HWY_DISABLED_TARGETS                                                             \
  (~(HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_NEON | HWY_NEON << 1 | HWY_WASM | HWY_EMU128 | \
     HWY_SCALAR))
