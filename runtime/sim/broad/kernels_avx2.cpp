#include "runtime/sim/broad/kernels.hpp"

#ifdef __x86_64__

#include <immintrin.h>

#include <array>

#define KASURI_KERNEL __attribute__((target("avx2,bmi2,popcnt")))
#include "runtime/sim/broad/kernel_loops.hpp"

namespace kasuri {

namespace {

/// For each mask of eight lanes, the lanes that are set, a byte each.
constexpr std::array<std::uint64_t, 256> set_lanes = [] {
  std::array<std::uint64_t, 256> table{};
  for (unsigned mask = 0; mask < 256; ++mask) {
    for (unsigned lane = 8; lane-- > 0;) {
      if (((mask >> lane) & 1U) != 0) table[mask] = (table[mask] << 8U) | lane;
    }
  }
  return table;
}();

struct EightLanes {
  static constexpr std::uint32_t width = 8;
  using Floats = float __attribute__((vector_size(32)));
  using Ints = std::int32_t __attribute__((vector_size(32)));

  KASURI_KERNEL_PART static unsigned mask(Ints held) {
    return static_cast<unsigned>(_mm256_movemask_ps(reinterpret_cast<__m256>(held)));
  }

  KASURI_KERNEL_PART static Ints lanes_set(unsigned mask) {
    return reinterpret_cast<Ints>(
        _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(static_cast<long long>(set_lanes[mask]))));
  }

  KASURI_KERNEL_PART static std::uint32_t count_set(unsigned mask) {
    return static_cast<std::uint32_t>(__builtin_popcount(mask));
  }
};

}  // namespace

const Kernels& fastest_kernels() {
  static constexpr Kernels avx2 = KernelLoops<EightLanes>::all();
  const bool can = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
  return can ? avx2 : portable_kernels();
}

}  // namespace kasuri

#else

const kasuri::Kernels& kasuri::fastest_kernels() {
  return portable_kernels();
}

#endif
