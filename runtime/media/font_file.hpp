#pragma once

#include <string>
#include <string_view>

namespace kasuri {

/// Why letters cannot be drawn from a font file, naming what it really is. Empty if they can. Of a
/// collection, the first font counts.
std::string font_trouble(std::string_view bytes);

}  // namespace kasuri
