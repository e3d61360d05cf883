#pragma once

#include <cstdint>

// Numbers that are worked on side by side, in the compiler's vector types. Each lane gets the same
// bits as plain arithmetic would, on any processor.

namespace kasuri {

using TwoDoubles = double __attribute__((vector_size(16)));
using FourFloats = float __attribute__((vector_size(16)));
using FourInts = std::int32_t __attribute__((vector_size(16)));

/// Lanes of two vectors by number. Those of the second count from 4.
template <int... numbers>
FourFloats lanes_of(FourFloats a, FourFloats b = FourFloats{}) {
  return __builtin_shufflevector(a, b, numbers...);
}

template <class Vector>
Vector lower_lanes(Vector a, Vector b) {
  return a < b ? a : b;
}

template <class Vector>
Vector higher_lanes(Vector a, Vector b) {
  return a > b ? a : b;
}

}  // namespace kasuri
