#pragma once

#include <memory>

#include "runtime/scene/pictures.hpp"

namespace kasuri {

/// How high capitals are, as a share of a font size.
constexpr double capital_height = 0.727;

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

  /// Fonts differ widely in how much of their size their letters fill, pixel fonts above all. This
  /// scales each so that its capitals have the usual height.
  void match_capitals();

  bool has(char32_t character) const;
  Letter paint(char32_t character, int pixels) const;

 private:
  struct Font;
  std::vector<Font> fonts_;
};

}  // namespace kasuri
