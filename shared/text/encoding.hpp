#pragma once

#include <optional>
#include <string>

namespace kasuri {

/// What becomes of a byte that is no part of a UTF-8 character.
enum class StrayBytes {
  kept,          ///< For a reader that allows them in comments, and refuses them elsewhere.
  windows_1252,  ///< For files from before UTF-8. As in browsers, this also stands for Latin-1.
};

struct DecodedText {
  std::string text;  ///< In UTF-8, without a byte order mark.
  bool has_windows_1252 = false;
};

/// The one place where bytes become text. They are UTF-16 or Latin-1 if a byte order mark or
/// their XML says so, and otherwise UTF-8. Gives nothing for UTF-32, for UTF-16 that is cut off,
/// and for UTF-16 that has no mark and is not XML.
std::optional<DecodedText> decode_text(std::string bytes, StrayBytes strays = StrayBytes::kept);

}  // namespace kasuri
