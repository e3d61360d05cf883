#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <tl/expected.hpp>

#include "shared/level/problem.hpp"

namespace kasuri {

namespace limits {
constexpr std::size_t gunzipped_bytes = std::size_t{64} << 20U;
}  // namespace limits

enum class Packing { deflate, zstd };  ///< `deflate` is zlib or gzip.

/// Refuses more than `limit` bytes before it takes the memory for them. The error is a phrase such
/// as "is damaged or cut off".
tl::expected<std::string, std::string> unpack(std::string_view bytes, Packing packing,
                                              std::size_t limit);

/// A file's bytes, unpacked if they are gzipped.
Result<std::string> without_gzip(std::string bytes, const std::string& file);

}  // namespace kasuri
