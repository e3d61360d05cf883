#pragma once

#include <cstdint>

// What a stage has in place of a level's names.

namespace kasuri {

/// Names an object for its whole life, and names the same object in another run.
using Key = std::uint64_t;

/// One bit a category.
using CategoryMask = std::uint64_t;

constexpr std::uint32_t no_index = 0xffffffffU;

constexpr CategoryMask category_bit(std::uint32_t category) {
  return CategoryMask{1} << category;
}

}  // namespace kasuri
