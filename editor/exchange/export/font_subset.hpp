#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runtime/scene/pictures.hpp"

namespace kasuri {

struct FontSubset {
  std::string bytes;

  /// The copyright and licence that the font states, and the full terms from its Debian package.
  std::string notice;
};

/// Fonts with only the characters of `text` and of the player's own screens, each from the first
/// font that has it. A font that none comes from is left out: a whole Japanese one is 4 MB.
std::vector<FontSubset> subset_fonts(const FontFiles& fonts, std::string_view text);

}  // namespace kasuri
