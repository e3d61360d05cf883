#pragma once

#include <cstddef>
#include <new>
#include <vector>

namespace kasuri {

/// Starts a long array on a cache line, so that no vector of its lanes lies across two.
template <class T>
struct LineAllocator {
  using value_type = T;  // NOLINT(readability-identifier-naming): the standard's name.

  LineAllocator() = default;
  template <class Other>
  LineAllocator(const LineAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) {
    return static_cast<T*>(count < long_from ? ::operator new(count * sizeof(T))
                                             : ::operator new(count * sizeof(T), line));
  }

  void deallocate(T* memory, std::size_t count) {
    // Not as `?:`, of which Clang 19 calls both sides.
    if (count < long_from) {
      ::operator delete(memory);
    } else {
      ::operator delete(memory, line);
    }
  }

  friend bool operator==(LineAllocator, LineAllocator) { return true; }

 private:
  static constexpr std::size_t long_from = 256;
  static constexpr std::align_val_t line{64};
};

using AlignedFloats = std::vector<float, LineAllocator<float>>;

}  // namespace kasuri
