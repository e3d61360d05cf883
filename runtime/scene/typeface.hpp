#pragma once

#include <memory>

#include "runtime/scene/pictures.hpp"

namespace kasuri {

/// Turns characters into pictures, each from the first font that has it.
class Typeface {
 public:
  /// Files that are not fonts are passed over.
  explicit Typeface(const FontFiles& files);
  ~Typeface();

  struct Letter {
    Image image;  ///< As art, all of it tint.
    Glyph glyph;  ///< With no patch yet.
  };

  Letter paint(char32_t character, int pixels) const;

 private:
  struct Font;
  std::vector<Font> fonts_;
};

}  // namespace kasuri
