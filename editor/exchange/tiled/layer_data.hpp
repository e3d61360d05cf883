#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "editor/exchange/tiled/element.hpp"

namespace kasuri::tiled {

/// The error is what is wrong with the layer, such as "is not valid base64".
using Gids = tl::expected<std::vector<std::uint32_t>, std::string>;

/// The tiles of a chunk that has room for `count`, in any of Tiled's encodings. `chunk` is the
/// layer itself, where that has no chunks.
Gids gids_of(const Element& layer, const Element& chunk, std::size_t count);

}  // namespace kasuri::tiled
