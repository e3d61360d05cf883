#include "runtime/sim/broad/kernels.hpp"

#if defined(__SSE2__)
#include <xmmintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

#include "runtime/sim/broad/kernel_loops.hpp"
#include "shared/geometry/lanes.hpp"

namespace kasuri {

namespace {

struct FourLanes {
  static constexpr std::uint32_t width = 4;
  using Floats = FourFloats;
  using Ints = FourInts;

  KASURI_KERNEL_PART static unsigned mask(Ints held) {
#if defined(__SSE2__)
    return static_cast<unsigned>(_mm_movemask_ps(reinterpret_cast<__m128>(held)));
#elif defined(__aarch64__)
    return vaddvq_u32(reinterpret_cast<uint32x4_t>(held & Ints{1, 2, 4, 8}));
#elif defined(__wasm_simd128__)
    return static_cast<unsigned>(wasm_i32x4_bitmask(held));
#else
    return static_cast<unsigned>((held[0] & 1) | (held[1] & 2) | (held[2] & 4) | (held[3] & 8));
#endif
  }

  KASURI_KERNEL_PART static Ints lanes_set(unsigned mask) {
    static constexpr Ints table[16] = {{},     {0},       {1},       {0, 1},      {2},    {0, 2},
                                       {1, 2}, {0, 1, 2}, {3},       {0, 3},      {1, 3}, {0, 1, 3},
                                       {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    return table[mask];
  }

  KASURI_KERNEL_PART static std::uint32_t count_set(unsigned mask) {
    static constexpr std::uint8_t table[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    return table[mask];
  }
};

}  // namespace

const Kernels& portable_kernels() {
  static constexpr Kernels kernels = KernelLoops<FourLanes>::all();
  return kernels;
}

}  // namespace kasuri
