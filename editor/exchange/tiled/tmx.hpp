#pragma once

#include <string>
#include <string_view>

#include "shared/format/xml.hpp"

namespace kasuri::tiled {

/// Tiled's XML as the value that its JSON form would have, with the root's name as "type". It drops
/// nothing: what JSON has no key for gets one, so that it can be reported.
Result<Value> value_of_tmx(const XmlElement& root, const std::string& file);

bool holds_number(std::string_view key);

/// The error for a text where a number is needed.
std::string not_a_number(std::string_view key, std::string_view text);

}  // namespace kasuri::tiled
