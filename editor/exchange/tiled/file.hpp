#pragma once

#include <string>
#include <string_view>

#include "shared/level/problem.hpp"

namespace kasuri {

namespace limits {
constexpr std::size_t tiled_cells = std::size_t{1} << 24U;  ///< Of all layers, empty ones too.
constexpr std::size_t tiled_points = 500'000;               ///< Of all polygons.
}  // namespace limits

/// A Tiled map, tileset or template, in XML or JSON, as the value that its JSON form would have.
/// `kind` is "map", "tileset" or "template". Every key that Tiled gives a number holds one, within
/// 2^32 either way. A record from XML has its line as "#line".
Result<Value> parse_tiled(std::string bytes, const std::string& file, std::string_view kind);

}  // namespace kasuri
