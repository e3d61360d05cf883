#pragma once

#include <string>
#include <string_view>

#include "shared/check/problem.hpp"

namespace kasuri {

/// A Tiled map, tileset or template, in XML or JSON, as the value that its JSON form would have.
/// `kind` is "map", "tileset" or "template". Every key that Tiled gives a number holds one, within
/// 2^32 either way. A record from XML has its line as "#line".
Result<Value> parse_tiled(std::string bytes, const std::string& file, std::string_view kind);

}  // namespace kasuri
