#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

// A table of whole numbers in few bytes, for columns that seldom change by much. Each number is
// written as its difference from the one above it, in the signed exponential-Golomb code: one bit
// for no change, and about 2 log2(n) + 3 bits for a change of n.

namespace kasuri {

using PackedRow = std::array<std::int32_t, 6>;

std::string pack_rows(const std::vector<PackedRow>& rows);

/// Gives each row to `take` for as long as that returns true. Returns whether the bytes were whole
/// rows, and all were taken.
bool unpack_rows(std::string_view bytes, const std::function<bool(const PackedRow&)>& take);

}  // namespace kasuri
